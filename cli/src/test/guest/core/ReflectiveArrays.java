import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** Every conversion and failure of {@code Array} and {@code System.arraycopy}. */
public class ReflectiveArrays {
    public static void main(String[] args) {
        Object[] arrays = {
            new boolean[1],
            new byte[] {-1},
            new char[] {'\uffff'},
            new short[] {-2},
            new int[] {-3},
            new long[] {1L << 40},
            new float[] {1.5f},
            new double[] {2.5},
            new String[] {"s"},
            new Object[] {1},
            "text",
            null
        };
        Object[] values = {true, (byte) -4, 'c', (short) -5, -6, -7L, 8.5f, 9.5, "t", null};
        for (Object array : arrays) {
            for (int index : new int[] {0, 1}) {
                show(() -> Array.get(array, index));
                show(() -> Array.getBoolean(array, index));
                show(() -> Array.getShort(array, index));
                show(() -> Array.getInt(array, index));
                show(() -> Array.getFloat(array, index));
                show(() -> Array.getDouble(array, index));
                show(() -> {
                    Array.setChar(array, index, 'x');
                    return "setChar " + Array.get(array, index);
                });
                show(() -> {
                    Array.setLong(array, index, 3);
                    return "setLong " + Array.get(array, index);
                });
                for (Object value : values) {
                    show(() -> {
                        Array.set(array, index, value);
                        return Array.get(array, index);
                    });
                }
            }
            for (Object target : arrays) {
                for (int[] range : new int[][] {
                    {0, 0, 1}, {-1, 0, 1}, {0, -1, 1}, {0, 0, -1}, {1, 0, 1}, {0, 1, 1}, {1, 1, Integer.MAX_VALUE}
                }) {
                    show(() -> {
                        System.arraycopy(array, range[0], target, range[1], range[2]);
                        return "copied";
                    });
                }
            }
        }
        show(() -> Array.newInstance(void.class, 1));
        show(() -> Array.newInstance(int.class, -1));
        show(() -> Array.newInstance(null, 1));
        show(() -> Array.newInstance(int.class, new int[0]));
        show(() -> Array.newInstance(int.class, new int[256]));
        show(() -> Array.newInstance(int[].class, new int[255]));
        show(() -> Array.newInstance(int.class, 0, -1));
        show(() -> Array.newInstance(void.class, -1, 1));
        show(() -> Arrays.deepToString((Object[]) Array.newInstance(String[].class, 2, 1)));
    }

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }
}
