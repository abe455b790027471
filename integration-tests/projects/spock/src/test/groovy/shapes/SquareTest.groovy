package shapes

import spock.lang.Rollup
import spock.lang.Specification

class SquareTest extends Specification {
    def square = new Square()

    def "area and perimeter meet at four"() {
        expect:
        square.area(4) == square.perimeter(4)
    }

    @Rollup
    def "the area is the side squared"() {
        expect:
        square.area(side) == side * side

        where:
        side << [1, 2]
    }
}
