// Does what the first word of its input names, then prints the sum of two numbers. Größe →
package contest

import java.io.File

fun deep(n: Int): Int = if (n == 0) 0 else deep(n - 1) + 1

fun main() {
    val input = System.`in`.bufferedReader()
    val mode = input.readLine()
    var (a, b) = input.readLine().split(" ").map { it.toInt() }
    val kept = ArrayList<LongArray>()
    when (mode) {
        "reopen" -> a = File("/dev/stdin").readLines()[1].split(" ")[0].toInt()
        "threads" -> List(4) { kotlin.concurrent.thread { deep(100000) } }.forEach { it.join() }
        "deep" -> deep(1000000)
        "text" -> print("Größe→")
        "large" -> kept.add(LongArray(220 shl 17))
        "churn" -> repeat(200) { kept.clear(); kept.add(LongArray(8 shl 17)) }
        "grow" -> repeat(600) { kept.add(LongArray(1 shl 17)) }
        "huge" -> kept.add(LongArray(2000000000))
        "flood" -> repeat(30000) { println("0123456789".repeat(100)) }
        "crash" -> kept[1]
    }
    println(a + b)
}
