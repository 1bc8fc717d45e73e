package dev.belljar.vm.gate.policy;

import java.util.List;

/** One thing that is allowed. */
interface Rule {
    boolean covers(Access access);

    static boolean anyCovers(List<Rule> rules, Access access) {
        for (Rule rule : rules) {
            if (rule.covers(access)) {
                return true;
            }
        }
        return false;
    }
}
