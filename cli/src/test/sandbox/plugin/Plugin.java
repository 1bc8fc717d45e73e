import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.AccessController;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.Callable;

/** Code with other rights than the application that loads it. */
@SuppressWarnings("removal")
public class Plugin {
    /** Loaded only when it is first used, with the plugin on the stack. */
    public static class Reader {
        public static String read(String file) throws Exception {
            return AccessController.doPrivileged(
                    (PrivilegedExceptionAction<String>) () -> Files.readString(Path.of(file)));
        }
    }

    public String attempt(String way, String target) throws Throwable {
        try {
            return String.valueOf(actionFor(way, target).call());
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private Callable<?> actionFor(String way, String target) {
        return switch (way) {
            case "direct" -> () -> Files.readString(Path.of(target));
            case "ownPrivilege" -> () -> Reader.read(target);
            case "service" -> () -> Domain.read(target);
            case "privilegedService" -> () -> Domain.readPrivileged(target);
            case "context" -> () -> Domain.readInContext(target);
            case "callback" -> () -> Domain.callPrivileged(() -> Files.readString(Path.of(target)));
            case "thread" -> () -> Domain.readInThread(target);
            case "forgery" ->
                () -> new Domain.Forger()
                        .define(Plugin.class
                                .getResourceAsStream("Plugin$Reader.class")
                                .readAllBytes())
                        .getMethod("read", String.class)
                        .invoke(null, target);
            case "property" -> () -> System.getProperty(target);
            case "reflectedProperty" ->
                () -> System.class.getMethod("getProperty", String.class).invoke(null, target);
            case "number" -> () -> Integer.getInteger(target);
            case "setProperty" -> () -> System.setProperty(target, "new");
            case "properties" -> System::getProperties;
            case "variable" -> () -> System.getenv(target);
            case "variables" -> () -> new ProcessBuilder().environment();
            case "loader" -> () -> new URLClassLoader(new URL[0]);
            case "exit" ->
                () -> {
                    System.exit(3);
                    return null;
                };
            case "library" -> () -> String.format("%d", java.time.Year.of(2000).length());
            default -> throw new IllegalArgumentException(way);
        };
    }
}
