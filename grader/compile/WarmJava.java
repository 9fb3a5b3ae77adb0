import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Runs one program after another, each from newly loaded classes. A request is a line with the name
 * of the main class. The classes are in "classes", and the streams are the files "input" and
 * "output". The answer is the exit status as a digit, and a NUL. The JVM ends with the status 1 if
 * it is unfit for another run.
 */
final class WarmJava implements Runnable {
    private static final long MOST_GARBAGE = 48 << 20;

    private final Method main;
    private Throwable thrown;

    private WarmJava(Method main) {
        this.main = main;
    }

    @Override
    public void run() {
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException failure) {
            thrown = failure.getCause();
        } catch (ReflectiveOperationException | Error failure) {
            thrown = failure;
        }
    }

    /** A program has ended when all its threads have, but for daemons. */
    private static void awaitThreads(ThreadGroup group) throws InterruptedException {
        for (boolean waited = true; waited;) {
            Thread[] threads = new Thread[group.activeCount() + 1];
            waited = false;
            for (int i = group.enumerate(threads); i-- > 0;) {
                if (!threads[i].isDaemon()) {
                    threads[i].join();
                    waited = true;
                }
            }
        }
    }

    private static char runProgram(String name, ThreadGroup group) throws Exception {
        URL[] path = {new File("classes").toURI().toURL()};
        ClassLoader library = ClassLoader.getSystemClassLoader().getParent();
        try (URLClassLoader loader = new URLClassLoader(path, library);
                InputStream input = new FileInputStream("input");
                OutputStream output = new FileOutputStream("output")) {
            System.setIn(new BufferedInputStream(input));
            System.setOut(new PrintStream(new BufferedOutputStream(output), true, "UTF-8"));
            System.setErr(new PrintStream("/dev/null"));
            Method main = Class.forName(name, false, loader).getMethod("main", String[].class);
            main.setAccessible(true);
            WarmJava program = new WarmJava(main);
            Thread thread = new Thread(group, program, "main");
            thread.setContextClassLoader(loader);
            thread.start();
            awaitThreads(group);
            System.err.close();
            if (group.activeCount() > 0 || program.thrown instanceof OutOfMemoryError) {
                Runtime.getRuntime().halt(1);
            }
            return program.thrown == null ? '0' : '1';
        }
    }

    public static void main(String[] unused) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream answers = System.out;
        ThreadGroup group = new ThreadGroup("main");
        for (char status = '0';;) {
            answers.write(new byte[] {(byte) status, 0});
            answers.flush();
            String name = requests.readLine();
            if (name == null) {
                return;
            }
            status = runProgram(name, group);
            // Only a full collection frees a program's static arrays; the others would copy them.
            if (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > MOST_GARBAGE) {
                System.gc();
            }
        }
    }
}
