// Checks the detail messages of NullPointerExceptions raised by the VM.
public class HelpfulNulls {
    static class Node {
        Node next;
        int value;
        long[] data;
        Node[][] grid = new Node[2][2];

        Node link(int a, String b) {
            return null;
        }
    }

    static Node root;
    static RuntimeException failure;
    static Integer boxed;
    static int column = 1;

    static Node nothing() {
        return null;
    }

    static void provoke(int which) {
        switch (which) {
            case 0 -> System.out.println(root.value);
            case 1 -> {
                root = new Node();
                root.next.value = 3;
            }
            case 2 -> System.out.println(root.data.length);
            case 3 -> System.out.println(root.data[0]);
            case 4 -> root.data[1] = 5;
            case 5 -> root.grid[0][column].link(1, "x");
            case 6 -> nothing().toString();
            case 7 -> System.out.println(root.link(1, "y").next);
            case 8 -> throw failure;
            case 9 -> {
                synchronized (root.next) {
                    column++;
                }
            }
            case 10 -> column += boxed;
            case 11 -> throw new NullPointerException();
            default -> throw new NullPointerException("own text");
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i <= 12; i++) {
            try {
                provoke(i);
            } catch (NullPointerException e) {
                System.out.println(i + ": " + e.getMessage());
            }
        }
    }
}
