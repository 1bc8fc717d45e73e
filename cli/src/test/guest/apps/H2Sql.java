// libraries: h2
// Stresses H2 through DriverManager: SQL parsing, indexes, transactions, joins and aggregates.
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;

public class H2Sql implements LongSupplier {
    private static final int CUSTOMERS = 200;
    private static final int PURCHASES = 2000;
    private static final List<String> REGIONS = List.of("east", "north", "south", "west");

    public static void main(String[] args) throws SQLException {
        System.out.print(new H2Sql().run());
    }

    @Override
    public long getAsLong() {
        try {
            return run().hashCode();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private String run() throws SQLException {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = db.createStatement()) {
            sql.execute("create table customer(id int primary key, name varchar(40), region varchar(10))");
            sql.execute("""
                    create table purchase(
                        id int generated always as identity primary key,
                        customer int references customer(id),
                        amount decimal(12, 2))""");
            db.setAutoCommit(false);
            fill(db);
            int discounted = sql.executeUpdate("update purchase set amount = amount * 0.9 where amount > 450");
            db.commit();

            StringBuilder out = new StringBuilder("discounted " + discounted + "\n");
            print(sql, out, """
                    select c.region, count(*), sum(p.amount), count(distinct c.id)
                    from customer c join purchase p on p.customer = c.id
                    group by c.region order by c.region""");
            print(sql, out, """
                    select c.name, sum(p.amount) as spent
                    from customer c join purchase p on p.customer = c.id
                    where p.amount > (select avg(amount) from purchase)
                    group by c.name order by spent desc, c.name limit 2""");
            return out.toString();
        }
    }

    private static void fill(Connection db) throws SQLException {
        Random random = new Random(31);
        try (PreparedStatement insert = db.prepareStatement("insert into customer values(?, ?, ?)")) {
            for (int id = 0; id < CUSTOMERS; id++) {
                insert.setInt(1, id);
                insert.setString(2, "customer-" + id);
                insert.setString(3, REGIONS.get(random.nextInt(REGIONS.size())));
                insert.executeUpdate();
            }
        }
        try (PreparedStatement insert = db.prepareStatement("insert into purchase(customer, amount) values(?, ?)")) {
            for (int i = 0; i < PURCHASES; i++) {
                insert.setInt(1, random.nextInt(CUSTOMERS));
                insert.setBigDecimal(2, BigDecimal.valueOf(random.nextInt(50_000), 2));
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static void print(Statement sql, StringBuilder out, String query) throws SQLException {
        try (ResultSet rows = sql.executeQuery(query)) {
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= columns; column++) {
                    out.append(rows.getString(column)).append(column == columns ? '\n' : ' ');
                }
            }
        }
    }
}
