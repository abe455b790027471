package units

import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test

class UnitsTest {
    @Test
    fun `a yard, in inches`() = assertEquals(36, inches(feet(1)))

    @Test
    fun `a yard, in feet! #1 + größer 尺`() = assertEquals(3, feet(1))
}
