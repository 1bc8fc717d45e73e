package dev.belljar.benchmarks.guest.kernels;

import java.util.Random;
import java.util.function.LongSupplier;

/** Stresses uncontended synchronized code and exceptions thrown through it. */
public final class Ledger implements LongSupplier {
    private static final int ACCOUNTS = 200;
    private static final long OPENING_BALANCE = 10_000;

    private static final class InsufficientFundsException extends Exception {
        private static final long serialVersionUID = 1;

        final long shortfall;

        InsufficientFundsException(long shortfall) {
            super("insufficient funds");
            this.shortfall = shortfall;
        }
    }

    private static final class Account {
        private long balance = OPENING_BALANCE;

        synchronized void deposit(long amount) {
            balance += amount;
        }

        synchronized void withdraw(long amount) throws InsufficientFundsException {
            if (amount <= 0) {
                throw new IllegalArgumentException("the amount must be positive");
            }
            if (amount > balance()) {
                throw new InsufficientFundsException(amount - balance);
            }
            balance -= amount;
        }

        synchronized long balance() {
            return balance;
        }
    }

    private record Transfer(int from, int to, long amount) {}

    private final Transfer[] transfers = new Transfer[80_000];
    private final Account[] accounts = new Account[ACCOUNTS];
    private int attempts;

    public Ledger() {
        Random random = new Random(18);
        for (int i = 0; i < transfers.length; i++) {
            long amount = random.nextInt(1000) - 5L;
            transfers[i] = new Transfer(random.nextInt(ACCOUNTS), random.nextInt(ACCOUNTS), amount);
        }
    }

    private void apply(Transfer transfer) throws InsufficientFundsException {
        try {
            synchronized (accounts) {
                accounts[transfer.from()].withdraw(transfer.amount());
                accounts[transfer.to()].deposit(transfer.amount());
            }
        } finally {
            attempts++;
        }
    }

    @Override
    public long getAsLong() {
        attempts = 0;
        for (int i = 0; i < accounts.length; i++) {
            accounts[i] = new Account();
        }
        long checksum = 0;
        for (Transfer transfer : transfers) {
            try {
                apply(transfer);
            } catch (InsufficientFundsException e) {
                checksum = checksum * 31 + e.shortfall;
            } catch (IllegalArgumentException e) {
                checksum = checksum * 31 + String.valueOf(e.getMessage()).length();
            }
        }
        for (Account account : accounts) {
            checksum = checksum * 31 + account.balance();
        }
        return checksum + attempts;
    }
}
