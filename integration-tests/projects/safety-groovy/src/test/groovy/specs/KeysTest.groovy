package specs

import keys.Keys
import keys.Sizes
import scripts.Tables
import scripts.Typed
import spock.lang.Shared
import spock.lang.Specification

abstract class Features extends Specification {
    @Shared int least = Sizes.least()

    def 'a private constant'() { expect: Keys.ALGORITHMS.PADDING == 'oaep' }

    def 'a private field'() { expect: Keys.ALGORITHMS.bits == 256 }

    def 'an overload'() { expect: Keys.ALGORITHMS.describe('text') == 'object' }

    def 'a static field'() { expect: Sizes.most == 4096 }

    def 'a shared field'() { expect: least == 512 }

    def 'a memo'() { expect: Tables.looked() == 82 }

    def 'a lazy field'() { expect: Tables.later == 83 }

    def 'a memoised method'() { expect: Tables.memoised() == 84 }

    def 'an initialiser'() { expect: Tables.START == 85 }

    def 'a singleton'() { expect: Tables.once() == 86 }

    def 'a typed memo'() { expect: Typed.looked() == 87 }

    def 'a closure'() { expect: Tables.doubled([1, 2]) == [2, 4] }

    def 'a table'() {
        expect:
        number == 81

        where:
        number << [Keys.plain()]
    }
}

class KeysTest extends Features {}

class AgainTest extends Features {}
