import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.AccessController;
import java.security.CodeSource;
import java.security.PrivilegedExceptionAction;
import java.security.ProtectionDomain;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The trusted application of the policy tests. It runs a plugin from elsewhere and offers it services. */
@SuppressWarnings("removal")
public class Domain {
    public static String read(String file) throws Exception {
        return Files.readString(Path.of(file));
    }

    public static String readPrivileged(String file) throws Exception {
        return AccessController.doPrivileged((PrivilegedExceptionAction<String>) () -> read(file));
    }

    public static String readInContext(String file) throws Exception {
        return AccessController.doPrivileged(
                (PrivilegedExceptionAction<String>) () -> read(file), AccessController.getContext());
    }

    public static String callPrivileged(Callable<String> callback) throws Exception {
        return AccessController.doPrivileged((PrivilegedExceptionAction<String>) callback::call);
    }

    /** Only this class is on the new thread's stack. */
    public static String readInThread(String file) throws Exception {
        FutureTask<String> task = new FutureTask<>(() -> read(file));
        new Thread(task).start();
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw (Exception) e.getCause();
        }
    }

    static Object load(String url) throws Exception {
        return new URLClassLoader(new URL[] {java.net.URI.create(url).toURL()})
                .loadClass("Plugin")
                .getConstructor()
                .newInstance();
    }

    /** A loader that claims this class's origin for whatever it defines. */
    public static class Forger extends ClassLoader {
        public Class<?> define(byte[] bytes) {
            CodeSource trusted = Domain.class.getProtectionDomain().getCodeSource();
            return defineClass(null, bytes, 0, bytes.length, new ProtectionDomain(trusted, null));
        }
    }
}
