package dev.belljar.benchmarks.guest.library;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.LongSupplier;

/** Loan schedules in decimal arithmetic. */
public final class Decimals implements LongSupplier {
    @Override
    public long getAsLong() {
        BigDecimal total = BigDecimal.ZERO;
        for (int loan = 1; loan <= 60; loan++) {
            BigDecimal rate = BigDecimal.valueOf(200 + loan, 4).divide(BigDecimal.valueOf(12), MathContext.DECIMAL64);
            BigDecimal balance = new BigDecimal(loan + "0000.00");
            BigDecimal payment = balance.divide(BigDecimal.valueOf(200), 2, RoundingMode.HALF_EVEN);
            while (balance.signum() > 0) {
                BigDecimal interest = balance.multiply(rate).setScale(2, RoundingMode.HALF_EVEN);
                balance = balance.add(interest).subtract(payment);
                total = total.add(interest);
            }
        }
        return total.unscaledValue().longValue();
    }
}
