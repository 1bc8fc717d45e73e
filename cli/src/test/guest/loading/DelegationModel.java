// Checks the built-in loaders, parent-first and child-first loading, name spaces and loader constraints.
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

public class DelegationModel {
    public static class Token {
        public static int made;

        public Token() {
            made++;
        }
    }

    public interface Taker {
        String take(Token t);
    }

    public static class User implements Taker {
        static {
            new Token();
        }

        public String take(Token t) {
            return "taken";
        }
    }

    static class Loader extends ClassLoader {
        final List<String> own, asked = new ArrayList<>();

        Loader(String name, String... own) {
            super(name, DelegationModel.class.getClassLoader());
            this.own = List.of(own);
        }

        @Override
        protected Class<?> findClass(String n) throws ClassNotFoundException {
            asked.add(n);
            throw new ClassNotFoundException(n);
        }

        @Override
        protected Class<?> loadClass(String n, boolean resolve) throws ClassNotFoundException {
            if (!own.contains(n)) {
                return super.loadClass(n, resolve);
            }
            Class<?> c = findLoadedClass(n);
            return c != null ? c : define(n, n);
        }

        Class<?> define(String as, String file) {
            try (InputStream in = getResourceAsStream(file + ".class")) {
                byte[] b = in.readAllBytes();
                return defineClass(as, b, 0, b.length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static void attempt(String label, java.util.concurrent.Callable<Object> c) {
        try {
            System.out.println(label + ": " + c.call());
        } catch (Throwable t) {
            System.out.println(label + ": " + t.getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        ClassLoader app = DelegationModel.class.getClassLoader();
        System.out.println(app.getName() + " " + app.getParent().getName() + " "
                + app.getParent().getParent() + " " + (app == ClassLoader.getSystemClassLoader()));
        System.out.println(String.class.getClassLoader() + " "
                + java.sql.Date.class.getClassLoader().getName() + " " + int[].class.getClassLoader() + " "
                + Token[][].class.getClassLoader().getName());
        String token = "DelegationModel$Token", user = "DelegationModel$User";
        Loader polite = new Loader("polite"), selfish = new Loader("selfish", token);
        attempt("parent first", () -> polite.loadClass(token) == Token.class);
        attempt("missing", () -> Class.forName("no.Such", false, polite));
        attempt("findClass calls", () -> polite.asked);
        attempt("boot cannot see it", () -> Class.forName(token, false, null));
        Class<?> twin = Class.forName(token, true, selfish);
        Object other = twin.getConstructor().newInstance();
        System.out.println(twin.getName() + " " + (twin == Token.class) + " "
                + twin.getClassLoader().getName() + " " + twin.getField("made").get(null) + " " + Token.made);
        attempt("cast", () -> (Token) other);
        attempt(
                "array",
                () -> Class.forName("[[L" + token + ";", false, selfish)
                        .getClassLoader()
                        .getName());
        attempt("defined twice", () -> selfish.define(token, token));
        attempt("wrong name", () -> polite.define("Elsewhere", token));
        attempt("prohibited", () -> polite.define("java.lang.Token", token));
        attempt(
                "shared Token",
                () -> ((Taker) new Loader("a", user)
                                .loadClass(user)
                                .getConstructor()
                                .newInstance())
                        .take(new Token()));
        attempt(
                "split Token",
                () -> ((Taker) new Loader("b", user, token)
                                .loadClass(user)
                                .getConstructor()
                                .newInstance())
                        .take(new Token()));
    }
}
