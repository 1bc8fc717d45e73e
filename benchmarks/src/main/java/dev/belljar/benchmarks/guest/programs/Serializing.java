package dev.belljar.benchmarks.guest.programs;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.LongSupplier;

/** Serializes a list of objects and reads it back. */
public final class Serializing implements LongSupplier {
    private static final class Order implements Serializable {
        private static final long serialVersionUID = 1;

        final String customer;
        final long total;
        final int[] items;

        Order(int number) {
            customer = "customer " + number % 100;
            total = number * 17L;
            items = new int[number % 9];
        }
    }

    private final Order[] orders = new Order[5000];

    public Serializing() {
        Arrays.setAll(orders, Order::new);
    }

    @Override
    public long getAsLong() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(orders);
            out.flush();
            long checksum = 0;
            for (Order order :
                    (Order[]) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject()) {
                checksum += order.total + order.customer.length() + order.items.length;
            }
            return checksum;
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
