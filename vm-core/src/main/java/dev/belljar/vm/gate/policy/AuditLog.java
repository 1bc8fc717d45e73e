package dev.belljar.vm.gate.policy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HexFormat;

/**
 * Records each decision of another policy as a line of three fields between tabs: the time, "allowed" or "denied", and
 * the request. A request that cannot be recorded is not carried out.
 */
public final class AuditLog implements AccessPolicy {
    private final AccessPolicy policy;
    private final OutputStream log;

    /** Each line is flushed. The caller closes the stream once the VM is closed. */
    public AuditLog(AccessPolicy policy, OutputStream log) {
        this.policy = policy;
        this.log = log;
    }

    @Override
    public boolean allows(Access access) {
        boolean allowed = policy.allows(access);
        String line = Instant.now() + (allowed ? "\tallowed\t" : "\tdenied\t") + escape(access.describe()) + "\n";
        try {
            synchronized (this) {
                log.write(line.getBytes(StandardCharsets.UTF_8));
                log.flush();
            }
        } catch (IOException failure) {
            throw new DeniedException("The audit log cannot be written (" + failure.getMessage()
                    + "), so this program may not " + access.describe());
        }
        return allowed;
    }

    @Override
    public String explainDenial(Access access) {
        return policy.explainDenial(access);
    }

    // The guest chooses the names, so it could otherwise forge a line or steer the reader's terminal.
    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            char unit = text.charAt(index);
            int type = Character.getType(unit);
            if (unit == '\\'
                    || type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR) {
                escaped.append("\\u").append(HexFormat.of().toHexDigits(unit));
            } else {
                escaped.append(unit);
            }
        }
        return escaped.toString();
    }
}
