package grader;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.vintage.engine.VintageTestEngine;

/** Runs the tests that the grader asks for with JUnit 4 or 5. See judge/unit/channel.h. */
final class JunitRunner implements TestExecutionListener, PostDiscoveryFilter {
    private static final int LONGEST_MESSAGE = 2000;
    private static final int FRAMES_SHOWN = 4;

    private final OutputStream reports = new FileOutputStream("/proc/self/fd/20");
    private final InputStream answers = new FileInputStream("/proc/self/fd/21");
    private final PrintStream out = System.out;
    private final String token;

    /** Tests by CLASS#METHOD. */
    private final Set<String> listed = new HashSet<>();
    private final Map<String, Integer> wanted = new HashMap<>();
    private final Map<String, List<Integer>> classes = new LinkedHashMap<>();

    private TestPlan plan;
    /** The methods that are yet to finish. Overloads, and JUnit 4's parameters, share a number. */
    private final Map<TestIdentifier, Integer> unfinished = new HashMap<>();
    private int threads;
    private boolean threadLeft;

    private JunitRunner() throws IOException {
        byte[] bytes = new byte[64];
        token = new String(bytes, 0, answers.read(bytes), StandardCharsets.UTF_8);
        String[] lines = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n");
        for (int number = 0; number < lines.length; number++) {
            String[] fields = lines[number].split("\t");
            String key = fields[2] + "#" + fields[3];
            listed.add(key);
            if (fields[0].equals("run")) {
                wanted.put(key, number);
                classes.putIfAbsent(fields[2], new ArrayList<>());
                classes.get(fields[2]).add(number);
            }
        }
    }

    private void send(String event, Collection<Integer> numbers, String text) {
        StringBuilder record = new StringBuilder(token).append(event).append('\t');
        for (int number : numbers) {
            record.append(number).append(' ');
        }
        record.append('\t').append(text.replace("\0", "\\0")).append('\0');
        out.flush();
        try {
            reports.write(record.toString().getBytes(StandardCharsets.UTF_8));
            if (event.equals("load") || event.equals("start")) {
                answers.read();
            }
        } catch (IOException closed) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static String keyOf(TestSource source) {
        if (!(source instanceof MethodSource)) {
            return null;
        }
        MethodSource method = (MethodSource) source;
        return method.getClassName() + "#" + method.getMethodName();
    }

    @Override
    public FilterResult apply(TestDescriptor descriptor) {
        TestSource source = descriptor.getSource().orElse(null);
        String key = keyOf(source);
        if (key != null && !listed.contains(key)
                && classes.containsKey(((MethodSource) source).getClassName())) {
            send("unlisted", List.of(), key.replace('#', '.'));
            Runtime.getRuntime().halt(1);
        }
        return FilterResult.includedIf(key == null || wanted.containsKey(key));
    }

    private void findMethods(TestIdentifier node, List<TestIdentifier> methods) {
        if (wanted.containsKey(keyOf(node.getSource().orElse(null)))) {
            methods.add(node);
            return;
        }
        for (TestIdentifier child : plan.getChildren(node)) {
            findMethods(child, methods);
        }
    }

    /** The unfinished methods that a node is, holds, or is a case of. */
    private List<TestIdentifier> methodsOf(TestIdentifier node) {
        for (TestIdentifier up = node; up != null; up = plan.getParent(up).orElse(null)) {
            if (unfinished.containsKey(up)) {
                return List.of(up);
            }
        }
        List<TestIdentifier> methods = new ArrayList<>();
        findMethods(node, methods);
        methods.retainAll(unfinished.keySet());
        return methods;
    }

    private Set<Integer> numbersOf(TestIdentifier node) {
        Set<Integer> numbers = new TreeSet<>();
        for (TestIdentifier method : methodsOf(node)) {
            numbers.add(unfinished.get(method));
        }
        return numbers;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan testPlan) {
        plan = testPlan;
        List<TestIdentifier> methods = new ArrayList<>();
        for (TestIdentifier root : plan.getRoots()) {
            findMethods(root, methods);
        }
        for (TestIdentifier method : methods) {
            unfinished.put(method, wanted.get(keyOf(method.getSource().get())));
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        threads = Thread.activeCount();
        send(node.isTest() ? "start" : "load", numbersOf(node), "");
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        send("skip", numbersOf(node), String.valueOf(reason));
        finish(node);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        Throwable error = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            if (node.isTest()) {
                send("pass", numbersOf(node), "");
            }
        } else {
            boolean aborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
            send(aborted ? "skip" : eventOf(error), numbersOf(node), caseOf(node) + describe(error));
            threadLeft |= Thread.activeCount() > threads;
        }
        finish(node);
    }

    private void finish(TestIdentifier node) {
        List<TestIdentifier> methods = new ArrayList<>();
        findMethods(node, methods);
        for (TestIdentifier method : methods) {
            Integer number = unfinished.remove(method);
            if (number == null || unfinished.containsValue(number)) {
                continue;
            }
            send("end", List.of(number), "");
            // JUnit's own time limit leaves the test's thread running, at the others' cost.
            if (threadLeft) {
                Runtime.getRuntime().halt(0);
            }
        }
    }

    private String caseOf(TestIdentifier node) {
        boolean isCase = !unfinished.containsKey(node) || node.getDisplayName().endsWith("]");
        return node.isTest() && isCase ? node.getDisplayName() + ": " : "";
    }

    private static String eventOf(Throwable error) {
        if (error instanceof OutOfMemoryError) {
            return "memory";
        }
        if (error instanceof org.junit.runners.model.TestTimedOutException
                || error instanceof java.util.concurrent.TimeoutException) {
            return "timeout";
        }
        return error instanceof AssertionError ? "fail" : "error";
    }

    private static String describe(Throwable error) {
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            return describe(error.getCause());
        }
        String message = error instanceof AssertionError ? error.getMessage() : null;
        StringBuilder text = new StringBuilder(message == null ? error.toString() : message);
        text.setLength(Math.min(text.length(), LONGEST_MESSAGE));
        int shown = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            String name = frame.getClassName();
            boolean own = frame.getModuleName() == null && !name.startsWith("org.junit.")
                    && !name.startsWith("junit.") && !name.startsWith("org.hamcrest.")
                    && !name.startsWith("grader.JunitRunner");
            if (own && shown++ < FRAMES_SHOWN) {
                text.append('\n').append(frame.getFileName()).append(':');
                text.append(frame.getLineNumber()).append(": in ").append(frame.getMethodName());
            }
        }
        return text.toString();
    }

    /** Nothing is looked for on the class path, which holds the submission's files too. */
    private static Launcher launcher() {
        return LauncherFactory.create(LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .enableLauncherSessionListenerAutoRegistration(false)
                .enableLauncherDiscoveryListenerAutoRegistration(false)
                .enablePostDiscoveryFilterAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .addTestEngines(new JupiterTestEngine(), new VintageTestEngine())
                .build());
    }

    private void run() {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .enableImplicitConfigurationParameters(false)
                .filters(this);
        for (String name : classes.keySet()) {
            request.selectors(DiscoverySelectors.selectClass(name));
        }
        send("load", wanted.values(), "");
        launcher().execute(request.build(), this);
        send("done", List.of(), "");
    }

    /** Loads the classes that most tests need, so that an archive of them can be made. */
    public static final class WarmUp {
        @org.junit.Test
        public void old() {
            org.junit.Assert.assertEquals(1, 2);
        }

        @org.junit.jupiter.api.Test
        void plain() {
            Assertions.assertThrows(AssertionError.class, () -> Assertions.assertTrue(false));
            Assertions.assertEquals(1, 2);
        }

        @ParameterizedTest
        @CsvSource("1, a")
        void parameterized(int number, String text) {}

        public static void main(String[] args) {
            launcher().execute(LauncherDiscoveryRequestBuilder.request()
                    .selectors(DiscoverySelectors.selectClass(WarmUp.class.getName()))
                    .build(), new TestExecutionListener() {});
        }
    }

    public static void main(String[] args) throws IOException {
        JunitRunner runner = new JunitRunner();
        try {
            runner.run();
        } catch (OutOfMemoryError error) { // JUnit gives up at this one
            System.err.println(error);
            Runtime.getRuntime().halt(1);
        } catch (Throwable error) {
            error.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }
}
