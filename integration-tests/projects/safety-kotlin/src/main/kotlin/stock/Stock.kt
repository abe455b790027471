package stock

fun byLazy() = 71

fun inObject() = 72

fun inCompanion() = 73

fun inMemo() = 74

fun topLevel() = 75

fun inSingleton() = 76

fun inLateinit() = 77

fun inCompanionLazy() = 78

val LAZY by lazy { byLazy() }

val TOP = topLevel()

inline fun doubled(work: () -> Int) = work() * 2

fun greet(name: String = "you") = "hello $name"

fun text() = Item::class.java.getResource("text.txt")!!.readText().trim()

fun numbers() = sequence {
    yield(1)
    yield(2)
}

object Registry {
    val size = inObject()
    private val memo = mutableMapOf<String, Int>()
    lateinit var late: String

    fun memoised() = memo.getOrPut("key") { inMemo() }

    fun prepared(): String {
        if (!::late.isInitialized) late = inLateinit().toString()
        return late
    }
}

class Store private constructor(val size: Int) {
    companion object {
        val START = inCompanion()
        val LATER by lazy { inCompanionLazy() }
        private var instance: Store? = null

        fun get() = instance ?: Store(inSingleton()).also { instance = it }
    }
}

data class Item(val name: String, val count: Int = 1)

enum class Size { SMALL, LARGE }

fun weight(size: Size) = when (size) {
    Size.SMALL -> 3
    Size.LARGE -> 9
}

interface Named {
    fun name() = "thing"
}

class Thing : Named
