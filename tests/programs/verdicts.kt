fun depth(n: Int): Int = if (n == 0) 0 else 1 + depth(n - 1)

fun main() {
    val task = readln()
    val (a, b) = readln().split(" ").map { it.toInt() }
    when (task) {
        "sum" -> println(a + b)
        "recurse" -> println(depth(a))
        "crash" -> println(a / b)
        "fill" -> println(List(a) { ByteArray(1 shl 20) { 1 } }.size)
    }
}
