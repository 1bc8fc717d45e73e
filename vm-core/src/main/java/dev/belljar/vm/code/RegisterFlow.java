package dev.belljar.vm.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The basic blocks of a method, with the registers that are live and the kinds that they hold. Safe for any thread. */
public final class RegisterFlow {
    /** The kind of a register that is unset, or that differs between paths. */
    public static final byte NO_KIND = 0;

    /** Instructions that run in sequence and share their handlers. */
    public static final class Block {
        public final int index;
        public final int[] positions;
        public final List<Block> successors = new ArrayList<>(2);
        public final List<Block> handlers = new ArrayList<>(0);
        public final BitSet liveIn = new BitSet();
        byte @Nullable [] kindsIn;

        Block(int index, int[] positions) {
            this.index = index;
            this.positions = positions;
        }

        public int start() {
            return positions[0];
        }

        public int last() {
            return positions[positions.length - 1];
        }
    }

    private final RegisterCode code;
    private final List<Block> blocks = new ArrayList<>();
    private final Map<Integer, int[]> rootsBySite = new ConcurrentHashMap<>();

    RegisterFlow(RegisterCode code) {
        this.code = code;
        findBlocks();
        for (Block block : blocks) {
            connect(block);
        }
        findLiveness();
        findKinds();
    }

    public List<Block> blocks() {
        return blocks;
    }

    /** The block that holds the instruction at this position. */
    public Block blockAt(int position) {
        int low = 0;
        for (int high = blocks.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (blocks.get(middle).start() <= position) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return blocks.get(low);
    }

    private void findBlocks() {
        int[] positions = new int[code.lengthBytes() / Long.BYTES];
        int count = 0;
        for (int position = 0; position < code.lengthBytes(); ) {
            long pc = code.address() + position;
            positions[count++] = position;
            position += Instructions.length(pc);
            int op = Instructions.op(pc);
            if (!Ops.fallsThrough(op) || Ops.isBranch(op) || code.startsBlock(position)) {
                blocks.add(new Block(blocks.size(), Arrays.copyOf(positions, count)));
                count = 0;
            }
        }
    }

    private void connect(Block block) {
        long pc = code.address() + block.last();
        for (int offset : Instructions.jumps(pc)) {
            block.successors.add(blockAt(block.last() + offset));
        }
        if (Ops.fallsThrough(Instructions.op(pc))) {
            block.successors.add(blocks.get(block.index + 1));
        }
        for (RegisterCode.Handler handler : code.handlersAt(block.start())) {
            block.handlers.add(blockAt(handler.position()));
        }
    }

    private void findLiveness() {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = blocks.size() - 1; i >= 0; i--) {
                Block block = blocks.get(i);
                BitSet live = liveBefore(block, 0, null);
                if (!live.equals(block.liveIn)) {
                    block.liveIn.or(live);
                    changed = true;
                }
            }
        }
    }

    /** The live registers before each instruction of the block, and then after the last. */
    public BitSet[] liveness(Block block) {
        BitSet[] sets = new BitSet[block.positions.length + 1];
        liveBefore(block, 0, sets);
        return sets;
    }

    /** The registers that the block's handlers need. */
    public BitSet liveInHandlers(Block block) {
        BitSet live = new BitSet();
        for (Block handler : block.handlers) {
            live.or(handler.liveIn);
        }
        live.clear(code.firstStackRegister());
        return live;
    }

    private BitSet liveBefore(Block block, int instructionIndex, BitSet @Nullable [] each) {
        BitSet live = new BitSet();
        for (Block successor : block.successors) {
            live.or(successor.liveIn);
        }
        BitSet forHandlers = block.handlers.isEmpty() ? null : liveInHandlers(block);
        for (int i = block.positions.length - 1; ; i--) {
            if (each != null) {
                each[i + 1] = (BitSet) live.clone();
            }
            if (i < instructionIndex) {
                return live;
            }
            long pc = code.address() + block.positions[i];
            if (code.resultKind(block.positions[i]) != 'V') {
                live.clear(Instructions.a(pc));
            }
            for (int register : Instructions.uses(pc)) {
                live.set(register);
            }
            if (forHandlers != null) {
                live.or(forHandlers);
            }
        }
    }

    private void findKinds() {
        byte[] atEntry = new byte[code.registerCount()];
        String arguments = code.method().argumentKinds();
        for (int i = 0; i < arguments.length(); i++) {
            atEntry[i] = (byte) Ops.registerKind(arguments.charAt(i));
        }
        BitSet pending = new BitSet();
        merge(atEntry, blocks.getFirst(), pending);
        while (!pending.isEmpty()) {
            Block block = blocks.get(pending.nextSetBit(0));
            pending.clear(block.index);
            byte[] kinds = kindsIn(block).clone();
            byte[] throughout = block.handlers.isEmpty() ? null : kinds.clone();
            int lastThrowing = throughout == null ? 0 : lastThatMayThrow(block);
            for (int position : block.positions) {
                int register = define(kinds, position);
                if (throughout != null
                        && register >= 0
                        && position < lastThrowing
                        && throughout[register] != kinds[register]) {
                    throughout[register] = NO_KIND;
                }
            }
            for (Block successor : block.successors) {
                merge(kinds, successor, pending);
            }
            for (int i = 0; throughout != null && i < block.handlers.size(); i++) {
                throughout[code.firstStackRegister()] = 'L';
                merge(throughout, block.handlers.get(i), pending);
            }
        }
    }

    /**
     * A handler never sees what this instruction or a later one defines. That matters for a store that ends a try range:
     * the handler may use the local's old value, and the moves and the jump that close the block follow the store.
     */
    private int lastThatMayThrow(Block block) {
        for (int i = block.positions.length - 1; i > 0; i--) {
            int op = Instructions.op(code.address() + block.positions[i]);
            if (op != Ops.MOVE && op != Ops.CONST_32 && op != Ops.GOTO && op != Ops.LOOP) {
                return block.positions[i];
            }
        }
        return block.start();
    }

    private int define(byte[] kinds, int position) {
        char kind = code.resultKind(position);
        if (kind == 'V') {
            return -1;
        }
        int register = Instructions.a(code.address() + position);
        kinds[register] = (byte) kind;
        return register;
    }

    private static void merge(byte[] kinds, Block into, BitSet pending) {
        byte[] known = into.kindsIn;
        if (known == null) {
            into.kindsIn = kinds.clone();
            pending.set(into.index);
            return;
        }
        for (int i = 0; i < kinds.length; i++) {
            if (known[i] != kinds[i] && known[i] != NO_KIND) {
                known[i] = NO_KIND;
                pending.set(into.index);
            }
        }
    }

    /** For each register one of {@code IJFDL} or {@link #NO_KIND}. Only for a block that can be reached. */
    public byte[] kindsIn(Block block) {
        return Objects.requireNonNull(block.kindsIn);
    }

    /**
     * The registers that a collection must treat as roots. As in HotSpot's interpreter, a local keeps its object alive
     * even after its last use.
     *
     * @param begun whether the instruction is a call that has passed its arguments on
     */
    public int[] rootsAt(int position, boolean begun) {
        int key = begun ? ~position : position;
        int[] roots = rootsBySite.get(key);
        if (roots == null) {
            roots = findRoots(position, begun);
            rootsBySite.put(key, roots);
        }
        return roots;
    }

    private int[] findRoots(int position, boolean begun) {
        Block block = blockAt(position);
        int index = Arrays.binarySearch(block.positions, position);
        byte[] kinds = kindsIn(block).clone();
        for (int i = 0; i < index; i++) {
            define(kinds, block.positions[i]);
        }
        BitSet live = liveBefore(block, begun ? index + 1 : index, null);
        if (begun && code.resultKind(position) != 'V') {
            live.clear(Instructions.a(code.address() + position));
        }
        live.set(0, code.firstStackRegister());
        int[] roots = new int[kinds.length];
        int count = 0;
        for (int register = live.nextSetBit(0); register >= 0; register = live.nextSetBit(register + 1)) {
            if (kinds[register] == 'L') {
                roots[count++] = register;
            }
        }
        return Arrays.copyOf(roots, count);
    }
}
