package dev.belljar.benchmarks.guest.kernels;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;

/** Stresses library sorting of objects with comparators, and reference array stores. */
public final class Sort implements LongSupplier {
    private record Employee(int id, String name, int department, double salary) implements Comparable<Employee> {
        @Override
        public int compareTo(Employee other) {
            return Integer.compare(id, other.id);
        }
    }

    private static final Comparator<Employee> BY_NAME = (a, b) -> a.name().compareTo(b.name());
    private static final Comparator<Employee> BY_DEPARTMENT_THEN_PAY = Comparator.comparingInt(Employee::department)
            .thenComparing(Comparator.comparingDouble(Employee::salary).reversed())
            .thenComparing(Employee::name);

    private final List<Employee> staff = new ArrayList<>();

    public Sort() {
        Random random = new Random(17);
        for (int id = 0; id < 5000; id++) {
            String name = Long.toString(random.nextLong() >>> 24, 36);
            staff.add(new Employee(id, name, random.nextInt(25), 30_000 + 250.0 * random.nextInt(200)));
        }
    }

    private static long fingerprint(List<Employee> employees) {
        long hash = 0;
        for (Employee employee : employees) {
            hash = hash * 31 + employee.id();
        }
        return hash;
    }

    @Override
    public long getAsLong() {
        List<Employee> employees = new ArrayList<>(staff);
        employees.sort(BY_NAME);
        long checksum = fingerprint(employees);
        employees.sort(BY_DEPARTMENT_THEN_PAY);
        checksum = checksum * 31 + fingerprint(employees);
        Collections.sort(employees);
        return checksum * 31 + fingerprint(employees);
    }
}
