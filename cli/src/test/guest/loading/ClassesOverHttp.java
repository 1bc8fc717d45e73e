// Checks lazy class loading through URLClassLoader from an HTTP server the program runs on 127.0.0.1.
import com.sun.net.httpserver.HttpServer;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.InvocationTargetException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class ClassesOverHttp {
    static final MethodTypeDesc TEXT = MethodTypeDesc.of(ConstantDescs.CD_String);
    static final int FLAGS = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC;

    public static void main(String[] args) throws Exception {
        Map<String, byte[]> files = new HashMap<>();
        files.put(
                "/lib/far/Entry.class",
                ClassFile.of()
                        .build(
                                ClassDesc.of("far.Entry"),
                                c -> c.withFlags(ClassFile.ACC_PUBLIC)
                                        .withSuperclass(ClassDesc.of("far.Base"))
                                        .withMethodBody(
                                                "near",
                                                TEXT,
                                                FLAGS,
                                                m -> m.ldc("local answer").areturn())
                                        .withMethodBody(
                                                "fetch",
                                                TEXT,
                                                FLAGS,
                                                m -> m.invokestatic(ClassDesc.of("far.Second"), "get", TEXT)
                                                        .areturn())
                                        .withMethodBody(
                                                "broken",
                                                TEXT,
                                                FLAGS,
                                                m -> m.invokestatic(ClassDesc.of("far.Absent"), "get", TEXT)
                                                        .areturn())));
        files.put("/lib/far/Base.class", ClassFile.of().build(ClassDesc.of("far.Base"), c -> {}));
        files.put(
                "/lib/far/Second.class",
                ClassFile.of()
                        .build(
                                ClassDesc.of("far.Second"),
                                c -> c.withMethodBody(
                                        "get",
                                        TEXT,
                                        FLAGS,
                                        m -> m.ldc("second answer").areturn())));
        List<String> requests = Collections.synchronizedList(new ArrayList<>());
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            byte[] body = files.get(exchange.getRequestURI().getPath());
            requests.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(body == null ? 404 : 200, body == null ? -1 : body.length);
            if (body != null) {
                exchange.getResponseBody().write(body);
            }
            exchange.close();
        });
        server.start();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {
            URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/lib/")
                    .toURL()
        })) {
            Class<?> entry = loader.loadClass("far.Entry");
            System.out.println(entry + " extends " + entry.getSuperclass() + " " + requests);
            for (String name : new String[] {"near", "fetch", "fetch", "broken", "broken"}) {
                requests.clear();
                try {
                    System.out.println(name + ": " + entry.getMethod(name).invoke(null) + " " + requests);
                } catch (InvocationTargetException e) {
                    System.out.println(name + ": " + e.getCause().getClass().getName() + " " + requests);
                }
            }
        } finally {
            server.stop(0);
        }
    }
}
