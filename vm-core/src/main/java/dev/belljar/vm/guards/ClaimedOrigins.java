package dev.belljar.vm.guards;

import dev.belljar.vm.gate.policy.CodeOrigin;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.io.ByteArrayInputStream;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads the location and the signers out of a guest's {@code ProtectionDomain}. */
final class ClaimedOrigins {
    /** The host keeps an origin for each class, and the guest chooses its size. */
    private static final int MAX_BYTES = 16 << 10;

    private static final int MAX_SIGNERS = 8;

    private ClaimedOrigins() {}

    static CodeOrigin of(GuestThread thread, @Ref long domain) {
        long source = domain == 0 ? 0 : Fields.getReference(thread, domain, "codesource");
        if (source == 0) {
            return CodeOrigin.UNKNOWN;
        }
        long url = Fields.getReference(thread, source, "location");
        long location = url == 0 ? 0 : Calls.invokeVirtual(thread, url, "toString", "()Ljava/lang/String;");
        long signers = Calls.invokeVirtual(thread, source, "getCodeSigners", "()[Ljava/security/CodeSigner;");
        Set<Certificate> certificates = new LinkedHashSet<>();
        for (int i = 0; signers != 0 && i < Math.min(MAX_SIGNERS, GuestArrays.length(signers)); i++) {
            certificates.add(certificateOf(thread, thread.keep(GuestArrays.getReference(signers, i))));
        }
        String text = GuestStrings.toHostOrNull(thread, location);
        return new CodeOrigin(text == null || text.length() > MAX_BYTES ? null : text, List.copyOf(certificates));
    }

    /** A jar's signature proves only the first certificate of a chain. Anyone can attach the others. */
    private static Certificate certificateOf(GuestThread thread, @Ref long signer) {
        long path = Fields.getReference(thread, signer, "signerCertPath");
        long chain = Calls.invokeVirtual(thread, path, "getCertificates", "()Ljava/util/List;");
        long first = Calls.invokeVirtual(
                thread,
                Calls.construct(thread, "java/util/ArrayList", "(Ljava/util/Collection;)V", chain),
                "get",
                "(I)Ljava/lang/Object;",
                0);
        GuestClass certificate = thread.vm().bootClass(thread, "java/security/cert/Certificate");
        long encoded = first != 0 && certificate.isInstance(first)
                ? Calls.invokeVirtual(thread, first, "getEncoded", "()[B")
                : 0;
        try {
            byte[] bytes = encoded == 0 || GuestArrays.length(encoded) > MAX_BYTES
                    ? new byte[0]
                    : GuestArrays.toHostBytes(encoded);
            return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(bytes));
        } catch (CertificateException malformed) {
            throw Throwables.create(
                    thread,
                    "java/lang/SecurityException",
                    "A signer of this class has no X.509 certificate: " + malformed.getMessage());
        }
    }
}
