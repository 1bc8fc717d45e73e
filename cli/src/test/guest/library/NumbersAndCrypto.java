// Checks BigInteger, BigDecimal, digests, MACs, ciphers and signatures with fixed keys.
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.spec.RSAPrivateKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

public class NumbersAndCrypto {
    static String hex(byte[] b) {
        return HexFormat.of().formatHex(b);
    }

    public static void main(String[] args) throws Exception {
        BigInteger big = BigInteger.valueOf(7).pow(4000),
                p = BigInteger.TWO.pow(521).subtract(BigInteger.ONE),
                q = BigInteger.TWO.pow(607).subtract(BigInteger.ONE);
        System.out.println(big.bitLength() + " " + big.multiply(big).sqrt().equals(big) + " "
                + big.toString().hashCode() + " " + big.negate().shiftRight(11200) + " "
                + big.mod(p).toString(36));
        System.out.println(BigDecimal.TWO.sqrt(new MathContext(40)) + " " + new BigDecimal(0.1) + " "
                + new BigDecimal("2.345").setScale(2, RoundingMode.HALF_EVEN));
        try {
            BigDecimal.ONE.divide(new BigDecimal(3));
        } catch (ArithmeticException e) {
            System.out.println("endless expansion");
        }
        byte[] message = "ring the bell ".repeat(20).getBytes("UTF-8"), key = Arrays.copyOf(message, 16);
        for (String name : new String[] {"MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256"}) {
            System.out.println(name + " " + hex(MessageDigest.getInstance(name).digest(message)));
        }
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        System.out.println("HMAC " + Base64.getEncoder().encodeToString(mac.doFinal(message)));
        Cipher aes = Cipher.getInstance("AES/GCM/NoPadding");
        aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, new byte[12]));
        byte[] sealed = aes.doFinal(message, 0, 28);
        aes.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, new byte[12]));
        System.out.println("AES " + hex(sealed) + " " + new String(aes.doFinal(sealed), "UTF-8"));
        sealed[0]++;
        try {
            aes.doFinal(sealed);
        } catch (AEADBadTagException e) {
            System.out.println("altered text refused");
        }
        BigInteger n = p.multiply(q),
                e = BigInteger.valueOf(65537),
                d = e.modInverse(p.subtract(BigInteger.ONE).multiply(q.subtract(BigInteger.ONE)));
        KeyFactory rsa = KeyFactory.getInstance("RSA");
        Signature s = Signature.getInstance("SHA256withRSA");
        s.initSign(rsa.generatePrivate(new RSAPrivateKeySpec(n, d)));
        s.update(message);
        byte[] signature = s.sign();
        s.initVerify(rsa.generatePublic(new RSAPublicKeySpec(n, e)));
        s.update(message);
        System.out.println(
                "RSA " + hex(signature).substring(0, 48) + " " + s.verify(signature) + " " + s.verify(signature));
    }
}
