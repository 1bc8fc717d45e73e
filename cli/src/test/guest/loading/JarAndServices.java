// Checks URLClassLoader on a freshly written jar, its manifest and resources, and ServiceLoader with the context
// loader.
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

public class JarAndServices {
    public interface Greeter {
        String greet();
    }

    static byte[] provider(String name, String text) {
        return ClassFile.of()
                .build(
                        ClassDesc.of(name),
                        c -> c.withFlags(ClassFile.ACC_PUBLIC)
                                .withInterfaceSymbols(ClassDesc.of("JarAndServices$Greeter"))
                                .withMethodBody(
                                        "<init>",
                                        ConstantDescs.MTD_void,
                                        ClassFile.ACC_PUBLIC,
                                        m -> m.aload(0)
                                                .invokespecial(
                                                        ConstantDescs.CD_Object, "<init>", ConstantDescs.MTD_void)
                                                .return_())
                                .withMethodBody(
                                        "greet",
                                        MethodTypeDesc.of(ConstantDescs.CD_String),
                                        ClassFile.ACC_PUBLIC,
                                        m -> m.ldc(text).areturn()));
    }

    static List<String> greetings() {
        List<String> all = new ArrayList<>();
        for (Greeter g : ServiceLoader.load(Greeter.class)) {
            all.add(g.greet());
        }
        return all;
    }

    public static void main(String[] args) throws Exception {
        Path jar = Files.createTempFile("services", ".jar");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Implementation-Version", "4.2");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            out.putNextEntry(new JarEntry("plug/Morning.class"));
            out.write(provider("plug.Morning", "good morning"));
            out.putNextEntry(new JarEntry("plug/Evening.class"));
            out.write(provider("plug.Evening", "good evening"));
            out.putNextEntry(new JarEntry("plug/note.txt"));
            out.write("a note".getBytes());
            out.putNextEntry(new JarEntry("META-INF/services/JarAndServices$Greeter"));
            out.write("plug.Morning\n# comment\nplug.Evening\n".getBytes());
        }
        URLClassLoader loader =
                new URLClassLoader("plugins", new URL[] {jar.toUri().toURL()}, JarAndServices.class.getClassLoader());
        try {
            System.out.println(Thread.currentThread().getContextClassLoader().getName() + " " + greetings());
            Thread.currentThread().setContextClassLoader(loader);
            Thread child = new Thread(() -> System.out.println(
                    Thread.currentThread().getContextClassLoader().getName() + " " + greetings()));
            child.start();
            child.join();
            Class<?> c = loader.loadClass("plug.Morning");
            System.out.println(c.getPackageName() + " " + c.getPackage().getImplementationVersion() + " "
                    + c.getModule().isNamed() + " "
                    + c.getProtectionDomain().getCodeSource().getLocation().equals(loader.getURLs()[0]));
            System.out.println(new String(c.getResourceAsStream("note.txt").readAllBytes()) + " "
                    + c.getResource("note.txt").getProtocol() + " " + c.getResource("absent"));
            loader.close();
            System.out.println("after close " + ((Greeter) c.getConstructor().newInstance()).greet() + " "
                    + loader.getResource("plug/note.txt"));
        } finally {
            Files.delete(jar);
        }
    }
}
