package stock

import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test

open class StockTest {
    @Test fun `a lazy value`() = assertEquals(71, LAZY)

    @Test fun anObject() = assertEquals(72, Registry.size)

    @Test fun aCompanion() = assertEquals(73, Store.START)

    @Test fun aMemo() = assertEquals(74, Registry.memoised())

    @Test fun aTopLevelValue() = assertEquals(75, TOP)

    @Test fun aSingleton() = assertEquals(76, Store.get().size)

    @Test fun aLateValue() = assertEquals("77", Registry.prepared())

    @Test fun aCompanionsLazyValue() = assertEquals(78, Store.LATER)

    @Test fun anInlineFunction() = assertEquals(4, doubled { 2 })

    @Test fun aDefaultArgument() = assertEquals("hello you", greet())

    @Test fun aResource() = assertEquals("in stock", text())

    @Test fun aCoroutine() = assertEquals(listOf(1, 2), numbers().toList())

    @Test fun aDataClass() = assertEquals(Item("a", 2), Item("a").copy(count = 2))

    @Test fun aWhen() = assertEquals(listOf(3, 9), Size.entries.map(::weight))

    @Test fun aDefaultMethod() = assertEquals("thing", Thing().name())
}

class AgainTest : StockTest()
