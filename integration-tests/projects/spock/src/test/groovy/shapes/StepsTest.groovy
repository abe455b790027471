package shapes

import spock.lang.Specification
import spock.lang.Stepwise

@Stepwise
class StepsTest extends Specification {
    def "first the area"() {
        expect:
        new Square().area(1) == 1
    }

    def "then the corners"() {
        expect:
        new Square().corners() == 4
    }
}
