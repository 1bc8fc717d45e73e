// vm: -Xmx64m -Dservice.mode=plain
// Checks logging, XML parsing, system properties and the basic management beans.
import java.io.ByteArrayInputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.lang.management.ThreadMXBean;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

public class PlatformServices {
    public static void main(String[] args) throws Exception {
        Logger parent = Logger.getLogger("tower"), child = Logger.getLogger("tower.bell");
        parent.setUseParentHandlers(false);
        parent.setLevel(Level.FINE);
        parent.addHandler(new Handler() {
            public void publish(LogRecord r) {
                System.out.println(r.getLevel() + " " + r.getLoggerName() + " " + new SimpleFormatter().formatMessage(r)
                        + " " + r.getSourceClassName() + "." + r.getSourceMethodName());
            }

            public void flush() {}

            public void close() {}
        });
        child.log(Level.FINE, "rung {0} times", 3);
        child.finest("too quiet");
        System.getLogger("tower.bell").log(System.Logger.Level.WARNING, "cracked");
        String xml =
                "<peal n='2'><bell key='C'>tenor &amp; bass</bell><!-- rest --><bell key='G'><![CDATA[<treble>]]></bell></peal>";
        Document doc = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes()));
        NodeList bells = doc.getElementsByTagName("bell");
        for (int i = 0; i < bells.getLength(); i++) {
            System.out.println(((Element) bells.item(i)).getAttribute("key") + " "
                    + bells.item(i).getTextContent());
        }
        for (String key : new String[] {
            "service.mode", "java.specification.version", "java.class.version", "file.separator", "file.encoding"
        }) {
            System.out.println(key + "=" + System.getProperty(key));
        }
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println("heap " + (heap.getUsed() <= heap.getCommitted()) + " "
                + (heap.getMax() > 32 << 20 && heap.getMax() <= 64 << 20));
        System.out.println("runtime " + (ManagementFactory.getRuntimeMXBean().getUptime() >= 0) + " "
                + ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-Dservice.mode=plain"));
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        System.out.println("threads " + (threads.getThreadCount() >= 1) + " "
                + threads.getThreadInfo(Thread.currentThread().threadId()).getThreadName());
        System.out.println(
                "classes " + (ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 100) + " collectors "
                        + !ManagementFactory.getGarbageCollectorMXBeans().isEmpty());
    }
}
