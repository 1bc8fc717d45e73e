package dev.belljar.jit.build;

import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.code.RegisterFlow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The order in which to parse a method's blocks, and the registers that each of its loops writes. */
final class BlockOrder {
    /** Each block comes after its forward predecessors. */
    final List<RegisterFlow.Block> blocks = new ArrayList<>();

    private final RegisterCode code;
    private final Map<RegisterFlow.Block, BitSet> writtenByLoop = new HashMap<>();
    private final List<List<RegisterFlow.Block>> predecessors = new ArrayList<>();
    private final int[] ranks;

    BlockOrder(RegisterCode code) {
        this.code = code;
        List<RegisterFlow.Block> all = code.flow().blocks();
        ranks = new int[all.size()];
        for (int i = 0; i < all.size(); i++) {
            predecessors.add(new ArrayList<>(2));
        }
        search(all.getFirst());
        for (int i = 0; i < blocks.size(); i++) {
            ranks[blocks.get(i).index] = i;
        }
        for (RegisterFlow.Block block : blocks) {
            findLoopAt(block);
        }
    }

    private void search(RegisterFlow.Block entry) {
        int[] edgesDone = new int[ranks.length];
        ArrayDeque<RegisterFlow.Block> path = new ArrayDeque<>(List.of(entry));
        while (!path.isEmpty()) {
            RegisterFlow.Block block = path.element();
            int edge = edgesDone[block.index]++;
            int handlers = block.handlers.size();
            if (edge == handlers + block.successors.size()) {
                blocks.add(path.pop());
                continue;
            }
            RegisterFlow.Block next =
                    edge < handlers ? block.handlers.get(edge) : block.successors.get(edge - handlers);
            if (predecessors.get(next.index).isEmpty()) {
                path.push(next);
            }
            predecessors.get(next.index).add(block);
        }
        Collections.reverse(blocks);
    }

    private void findLoopAt(RegisterFlow.Block head) {
        ArrayDeque<RegisterFlow.Block> pending = new ArrayDeque<>(0);
        for (RegisterFlow.Block from : predecessors.get(head.index)) {
            if (isBackEdge(from, head)) {
                pending.add(from);
            }
        }
        if (pending.isEmpty()) {
            return;
        }
        BitSet written = new BitSet();
        BitSet seen = new BitSet();
        for (pending.add(head); !pending.isEmpty(); ) {
            RegisterFlow.Block block = pending.pop();
            if (!seen.get(block.index)) {
                seen.set(block.index);
                addWritten(block, written);
                pending.addAll(block == head ? List.of() : predecessors.get(block.index));
            }
        }
        writtenByLoop.put(head, written);
    }

    private void addWritten(RegisterFlow.Block block, BitSet written) {
        for (int position : block.positions) {
            if (code.resultKind(position) != 'V') {
                written.set(Instructions.a(code.address() + position));
            }
        }
        if (!block.handlers.isEmpty()) {
            written.set(code.firstStackRegister());
        }
    }

    boolean isBackEdge(RegisterFlow.Block from, RegisterFlow.Block to) {
        return ranks[to.index] <= ranks[from.index];
    }

    /** Null unless the block heads a loop. */
    @Nullable
    BitSet writtenByLoopAt(RegisterFlow.Block head) {
        return writtenByLoop.get(head);
    }
}
