package dev.belljar.benchmarks.guest.kernels;

import java.util.Random;
import java.util.function.LongSupplier;

/** Stresses nested loops over two-dimensional double arrays. */
public final class MatMul implements LongSupplier {
    private static final int SIZE = 160;

    private final double[][] left;
    private final double[][] right;

    public MatMul() {
        Random random = new Random(11);
        left = randomMatrix(random);
        right = randomMatrix(random);
    }

    private static double[][] randomMatrix(Random random) {
        double[][] matrix = new double[SIZE][SIZE];
        for (double[] row : matrix) {
            for (int j = 0; j < row.length; j++) {
                row[j] = random.nextDouble() - 0.5;
            }
        }
        return matrix;
    }

    private static double[][] multiply(double[][] a, double[][] b) {
        double[][] product = new double[a.length][b[0].length];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < b[0].length; j++) {
                double sum = 0;
                for (int k = 0; k < b.length; k++) {
                    sum += a[i][k] * b[k][j];
                }
                product[i][j] = sum;
            }
        }
        return product;
    }

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (double[] row : multiply(left, right)) {
            for (double value : row) {
                checksum = checksum * 31 + Double.doubleToLongBits(value);
            }
        }
        return checksum;
    }
}
