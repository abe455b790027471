package scripts

import groovy.transform.CompileStatic
import groovy.transform.Memoized

class Seeds {
    static int inMap() { 82 }

    static int lazily() { 83 }

    static int memoised() { keys.Keys.remembered() }

    static int atStart() { 85 }

    static int singly() { 86 }

    static int statically() { 87 }
}

class Tables {
    static final int START = Seeds.atStart()
    private static final Map TABLE = [:]
    private static Integer single
    @Lazy static Integer later = { Seeds.lazily() }()

    static int looked() {
        if (!TABLE.containsKey('key')) {
            TABLE['key'] = Seeds.inMap()
        }
        TABLE['key']
    }

    static int once() {
        if (single == null) {
            single = Seeds.singly()
        }
        single
    }

    @Memoized
    static int memoised() { Seeds.memoised() }

    static List doubled(List numbers) { numbers.collect { it * 2 } }
}

@CompileStatic
class Typed {
    private static final Map<String, Integer> TABLE = [:]

    static int looked() { TABLE.computeIfAbsent('key') { Seeds.statically() } }
}
