package dev.belljar.jit.graph;

import java.util.List;

/**
 * The work of a loop that computes one array element for each value of its counter.
 *
 * @param rivals the loads that may read what the store writes
 * @param cap what the counter stays within, on either side of zero
 */
public record StagedLoop(Node counter, Node store, List<Node> rivals, int cap) {}
