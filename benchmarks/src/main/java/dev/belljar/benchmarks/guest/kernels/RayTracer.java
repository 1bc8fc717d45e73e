package dev.belljar.benchmarks.guest.kernels;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Stresses short-lived small objects: every vector operation makes a new immutable vector. */
public final class RayTracer implements LongSupplier {
    private static final int WIDTH = 144;
    private static final int HEIGHT = 108;
    private static final int BOUNCES = 3;
    private static final double EPSILON = 1e-6;

    private record Vec(double x, double y, double z) {
        Vec plus(Vec o) {
            return new Vec(x + o.x, y + o.y, z + o.z);
        }

        Vec minus(Vec o) {
            return new Vec(x - o.x, y - o.y, z - o.z);
        }

        Vec times(double factor) {
            return new Vec(x * factor, y * factor, z * factor);
        }

        double dot(Vec o) {
            return x * o.x + y * o.y + z * o.z;
        }

        Vec unit() {
            return times(1 / Math.sqrt(dot(this)));
        }
    }

    private record Ray(Vec origin, Vec direction) {
        Vec at(double distance) {
            return origin.plus(direction.times(distance));
        }
    }

    private record Sphere(Vec centre, double radius, Vec colour, double gloss) {
        /** Returns the distance to the near surface along the ray, negative for a miss. */
        double distance(Ray ray) {
            Vec toCentre = centre.minus(ray.origin());
            double along = toCentre.dot(ray.direction());
            double halfChordSquared = radius * radius - toCentre.dot(toCentre) + along * along;
            return halfChordSquared < 0 ? -1 : along - Math.sqrt(halfChordSquared);
        }
    }

    private record Hit(Sphere sphere, double distance) {}

    private final List<Sphere> scene = new ArrayList<>();
    private final List<Vec> lamps = List.of(new Vec(-6, 9, 0), new Vec(7, 6, 2));
    private final Vec eye = new Vec(0, 1.5, -1);
    private final Vec sky = new Vec(0.3, 0.5, 0.8);

    public RayTracer() {
        scene.add(new Sphere(new Vec(0, -500, 6), 499, new Vec(0.7, 0.7, 0.6), 0.2));
        for (int i = 0; i < 9; i++) {
            int row = i / 3;
            Vec centre = new Vec((i % 3 - 1) * 2.4, row * 0.9, 5 + row * 2.2);
            scene.add(new Sphere(centre, 1, new Vec(0.1 * i, 0.9 - 0.1 * i, 0.5), 0.25 * (i % 3)));
        }
    }

    private @Nullable Hit nearest(Ray ray) {
        Hit best = null;
        for (Sphere sphere : scene) {
            double distance = sphere.distance(ray);
            if (distance > EPSILON && (best == null || distance < best.distance())) {
                best = new Hit(sphere, distance);
            }
        }
        return best;
    }

    private Vec trace(Ray ray, int bounces) {
        Hit hit = nearest(ray);
        if (hit == null) {
            return sky;
        }
        Sphere sphere = hit.sphere();
        Vec point = ray.at(hit.distance());
        Vec normal = point.minus(sphere.centre()).unit();
        Vec colour = sphere.colour().times(0.1);
        for (Vec lamp : lamps) {
            Vec toLamp = lamp.minus(point).unit();
            double facing = normal.dot(toLamp);
            if (facing > 0 && nearest(new Ray(point, toLamp)) == null) {
                colour = colour.plus(sphere.colour().times(facing * 0.5));
            }
        }
        if (bounces > 0 && sphere.gloss() > 0) {
            Vec mirrored = ray.direction().minus(normal.times(2 * normal.dot(ray.direction())));
            colour = colour.plus(trace(new Ray(point, mirrored), bounces - 1).times(sphere.gloss()));
        }
        return colour;
    }

    private static int channel(double intensity) {
        return (int) (Math.min(intensity, 1) * 255);
    }

    @Override
    public long getAsLong() {
        long checksum = 0;
        for (int row = 0; row < HEIGHT; row++) {
            for (int column = 0; column < WIDTH; column++) {
                Vec direction = new Vec(column - WIDTH / 2.0, HEIGHT / 2.0 - row, WIDTH).unit();
                Vec colour = trace(new Ray(eye, direction), BOUNCES);
                int pixel = channel(colour.x()) << 16 | channel(colour.y()) << 8 | channel(colour.z());
                checksum = checksum * 31 + pixel;
            }
        }
        return checksum;
    }
}
