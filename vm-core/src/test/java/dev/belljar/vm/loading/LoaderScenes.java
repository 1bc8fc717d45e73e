package dev.belljar.vm.loading;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Map;

/** The guest side of {@link ClassLoadingTest}. */
public final class LoaderScenes {
    private LoaderScenes() {}

    /** The type that the loaders must agree on. */
    public static final class Token {}

    /** Takes tokens without ever loading their class. */
    public static final class Taker {
        private Taker() {}

        public static void take(Token token) {}
    }

    /** Passes tokens on without ever loading their class. */
    public static final class Relay {
        private Relay() {}

        public static void pass(Token token) {
            Taker.take(token);
        }
    }

    /** Gives a token to the taker. */
    public static final class Giver implements Runnable {
        @Override
        public void run() {
            Taker.take(new Token());
        }
    }

    /** Gives a token to the relay. */
    public static final class Sender implements Runnable {
        @Override
        public void run() {
            Relay.pass(new Token());
        }
    }

    /** Defines each class of the scenes itself, unless it was told of another loader for it. */
    private static final class Loader extends ClassLoader {
        private final Map<Class<?>, Loader> others;

        Loader(Map<Class<?>, Loader> others) {
            super(null);
            this.others = others;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            Loader other = others.get(Class.forName(name));
            if (other != null) {
                return other.loadClass(name);
            }
            try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] file = in.readAllBytes();
                return defineClass(name, file, 0, file.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }

        String defineToken() throws ClassNotFoundException {
            try {
                findClass(Token.class.getName());
                return "defined";
            } catch (LinkageError e) {
                return String.valueOf(e.getMessage());
            }
        }

        void run(Class<? extends Runnable> type) throws ReflectiveOperationException {
            ((Runnable) loadClass(type.getName()).getConstructor().newInstance()).run();
        }
    }

    /** The taker may still hold a token when the loader that gave it one has gone. */
    public static String defineOwnTokenAfterGiverUnloads() throws ReflectiveOperationException {
        Loader tokens = new Loader(Map.of());
        Loader taker = new Loader(Map.of());
        new Loader(Map.of(Token.class, tokens, Taker.class, taker)).run(Giver.class);
        System.gc();
        String outcome = taker.defineToken();
        Reference.reachabilityFence(tokens);
        return outcome;
    }

    /** The relay stays linked to the taker when the only token class that they knew of has gone. */
    public static String defineTwoTokensAfterTheFirstUnloads() throws ReflectiveOperationException {
        Loader taker = new Loader(Map.of());
        Loader relay = new Loader(Map.of(Taker.class, taker));
        Reference<Loader> tokens = supplyBoth(taker, relay);
        System.gc();
        return tokens.refersTo(null) ? relay.defineToken() + ", " + taker.defineToken() : "still loaded";
    }

    private static Reference<Loader> supplyBoth(Loader taker, Loader relay) throws ReflectiveOperationException {
        Loader tokens = new Loader(Map.of());
        new Loader(Map.of(Token.class, tokens, Taker.class, taker)).run(Giver.class);
        new Loader(Map.of(Token.class, tokens, Relay.class, relay)).run(Sender.class);
        return new WeakReference<>(tokens);
    }

    /** Returns the outcome of the last attempt. */
    public static String defineTokenRepeatedly(int times) throws ClassNotFoundException {
        Loader loader = new Loader(Map.of());
        for (int i = 1; i < times; i++) {
            loader.defineToken();
        }
        return loader.defineToken();
    }
}
