package dev.belljar.benchmarks.guest.kernels;

import java.util.Random;
import java.util.function.LongSupplier;

/** Stresses instance field access and double arithmetic. */
public final class NBody implements LongSupplier {
    private static final int STEPS = 2500;
    private static final double TIME_STEP = 0.002;
    private static final double SOFTENING = 0.01;

    private static final class Body {
        final double mass;
        double x, y, z;
        double vx, vy, vz;

        Body(Random random) {
            mass = 0.2 + random.nextDouble();
            x = random.nextDouble() * 8 - 4;
            y = random.nextDouble() * 8 - 4;
            z = random.nextDouble() * 2 - 1;
            vx = -y * 0.3;
            vy = x * 0.3;
        }

        Body(Body other) {
            mass = other.mass;
            x = other.x;
            y = other.y;
            z = other.z;
            vx = other.vx;
            vy = other.vy;
            vz = other.vz;
        }

        void attract(Body other) {
            double dx = other.x - x;
            double dy = other.y - y;
            double dz = other.z - z;
            double squared = dx * dx + dy * dy + dz * dz + SOFTENING;
            double pull = TIME_STEP / (squared * Math.sqrt(squared));
            vx += dx * pull * other.mass;
            vy += dy * pull * other.mass;
            vz += dz * pull * other.mass;
            other.vx -= dx * pull * mass;
            other.vy -= dy * pull * mass;
            other.vz -= dz * pull * mass;
        }

        void move() {
            x += vx * TIME_STEP;
            y += vy * TIME_STEP;
            z += vz * TIME_STEP;
        }

        double kineticEnergy() {
            return mass * (vx * vx + vy * vy + vz * vz) / 2;
        }
    }

    private final Body[] initial = new Body[24];

    public NBody() {
        Random random = new Random(12);
        for (int i = 0; i < initial.length; i++) {
            initial[i] = new Body(random);
        }
    }

    private static void step(Body[] bodies) {
        for (int i = 0; i < bodies.length; i++) {
            for (int j = i + 1; j < bodies.length; j++) {
                bodies[i].attract(bodies[j]);
            }
        }
        for (Body body : bodies) {
            body.move();
        }
    }

    @Override
    public long getAsLong() {
        Body[] bodies = new Body[initial.length];
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = new Body(initial[i]);
        }
        for (int i = 0; i < STEPS; i++) {
            step(bodies);
        }
        double energy = 0;
        for (Body body : bodies) {
            energy += body.kineticEnergy();
        }
        return Double.doubleToLongBits(energy);
    }
}
