// Checks interning, concatenation, StringBuilder, int and string switches, and System.exit.
public class StringsAndSwitches {
    static class Other {
        static String text() {
            return "belfry";
        }
    }

    static int dense(int k) {
        int r = 0;
        switch (k) {
            case -1:
                r += 1;
            case 0:
                r += 2;
                break;
            case 1:
                r += 4;
            default:
                r += 8;
            case 3:
                r += 16;
                break;
            case 4:
                return -1;
        }
        return r;
    }

    static int sparse(int k) {
        return switch (k) {
            case Integer.MIN_VALUE -> 1;
            case -1000 -> 2;
            case 3 -> 3;
            case Integer.MAX_VALUE -> 4;
            default -> 0;
        };
    }

    static int word(String s) {
        return switch (s) {
            case "Aa" -> 1;
            case "BB" -> 2;
            case "" -> 3;
            default -> 0;
        };
    }

    public static void main(String[] args) {
        for (int k : new int[] {Integer.MIN_VALUE, -1000, -2, -1, 0, 1, 2, 3, 4, 5, Integer.MAX_VALUE}) {
            System.out.println(k + " " + dense(k) + " " + sparse(k));
        }
        System.out.println(word("Aa") + " " + word("BB") + " " + word("C#") + " " + word(""));
        String built = new StringBuilder("bel").append("fry").toString();
        System.out.println(("belfry" == Other.text()) + " " + (built == "belfry") + " " + (built.intern() == "belfry")
                + " " + built.hashCode());
        String fresh = new String(new char[] {'z', 'q', '7', 'j'});
        System.out.println((fresh.intern() == fresh) + " " + (fresh == "zq7j"));
        String wide = "a\u0000\u00e9\u20ac\ud83d\ude00";
        System.out.println(wide.length() + " " + wide.codePointCount(0, 6) + " " + wide.hashCode() + " "
                + wide.indexOf(0x1f600) + " " + (int) wide.toUpperCase().charAt(2));
        byte b = -8;
        char c = 'c';
        long l = 1L << 50;
        float f = 0.1f;
        double d = 1e-5;
        Object none = null;
        Object odd = new Object() {
            public String toString() {
                return null;
            }
        };
        System.out.println(
                b + c + "|" + b + c + l + f + d + none + odd + true + "\u0001\u0002".length() + (char) (c + 1));
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < 20; i++) {
            sb.append(i).append(i % 3 == 0 ? '\u20ac' : '-');
        }
        sb.reverse().insert(3, 2.5).delete(10, 20).setCharAt(0, '#');
        System.out.println(sb.toString().replace('\u20ac', 'E') + " " + sb.length() + " " + sb.lastIndexOf("-"));
        System.out.println(String.join("/", " a,b,,c,, ".strip().split(",")) + " "
                + "ab".repeat(3).compareTo("abb") + " " + "Title".equalsIgnoreCase("tITLE"));
        System.out.println(String.format(
                "%5d|%-6s|%08.3f|%x|%,d|%e|%b|%c", 42, "ab", Math.PI, -1L, 1234567, 12345.678, null, 'z'));
        try {
            built.charAt(6);
        } catch (StringIndexOutOfBoundsException e) {
            System.out.println(e.getClass().getName());
        }
        try {
            System.exit(42);
        } finally {
            System.out.println("never printed");
        }
    }
}
