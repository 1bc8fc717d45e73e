// Checks charsets, regular expressions, java.time and locale-sensitive formats.
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.MessageFormat;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class TextAndTime {
    static void show(Object o) {
        StringBuilder sb = new StringBuilder();
        for (char c : o.toString().toCharArray()) {
            if (c < 127) {
                sb.append(c);
            } else {
                sb.append("<").append(Integer.toHexString(c)).append(">");
            }
        }
        System.out.println(sb);
    }

    public static void main(String[] args) throws Exception {
        String sample = "a\u00f1\u20ac\u65e5\ud83d\udd14";
        for (String name : new String[] {"UTF-8", "UTF-16", "ISO-8859-1", "windows-1252", "Shift_JIS"}) {
            show(name + " " + HexFormat.of().formatHex(sample.getBytes(name)) + " "
                    + new String(sample.getBytes(name), name));
        }
        show(new String(new byte[] {'x', (byte) 0xe2, (byte) 0x82, 'y'}, StandardCharsets.UTF_8));
        Matcher m = Pattern.compile("(?<key>\\p{L}+)=(\\d+)(?=;|$)").matcher("one=1;tw\u00f6=22;bad=3x;last=4");
        while (m.find()) {
            show(m.group("key") + " " + m.group(2) + " " + m.start());
        }
        show("aa bb cd ee".replaceAll("(\\w)\\1", "<$1>") + " " + Pattern.matches("(?i)(ab|a)*?c{2,3}", "ABaCC"));
        ZonedDateTime before = ZonedDateTime.of(2021, 3, 28, 1, 30, 0, 0, ZoneId.of("Europe/Berlin"));
        show(before.plusHours(1) + " " + before.toInstant() + " "
                + before.withZoneSameInstant(ZoneId.of("Asia/Kolkata")));
        show(LocalDate.of(2024, 1, 31).plusMonths(1) + " "
                + Period.between(LocalDate.of(1999, 12, 31), before.toLocalDate()) + " "
                + Duration.parse("PT100M").multipliedBy(3));
        for (Locale l : new Locale[] {Locale.US, Locale.GERMANY, Locale.FRANCE}) {
            show(DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL)
                            .withLocale(l)
                            .format(before) + " | "
                    + NumberFormat.getCurrencyInstance(l).format(-1234567.895));
        }
        show(new DecimalFormat("#,##0.00;(#)", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(-9876.545));
        show(new MessageFormat("{0} has {1,choice,0#no bells|1#one bell|1<{1} bells}", Locale.US)
                .format(new Object[] {"tower", 12}));
        show("title".toUpperCase(Locale.of("tr")) + " " + "stra\u00dfe".toUpperCase(Locale.ROOT) + " "
                + Normalizer.normalize("\u00f1", Normalizer.Form.NFD));
    }
}
