/** Counts the ways to place N queens on an N by N board: {@code Queens [N]}. */
public final class Queens {
    private final int[] columnOfRow;

    private Queens(int size) {
        columnOfRow = new int[size];
    }

    public static void main(String[] args) {
        int size = args.length > 0 ? Integer.parseInt(args[0]) : 9;
        System.out.println(size + " queens: " + new Queens(size).countFrom(0) + " solutions");
    }

    private int countFrom(int row) {
        if (row == columnOfRow.length) {
            return 1;
        }
        int solutions = 0;
        for (int column = 0; column < columnOfRow.length; column++) {
            if (isSafe(row, column)) {
                columnOfRow[row] = column;
                solutions += countFrom(row + 1);
            }
        }
        return solutions;
    }

    private boolean isSafe(int row, int column) {
        for (int above = 0; above < row; above++) {
            int distance = Math.abs(columnOfRow[above] - column);
            if (distance == 0 || distance == row - above) {
                return false;
            }
        }
        return true;
    }
}
