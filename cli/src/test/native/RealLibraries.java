import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.sqlite.Function;

/** Runs sqlite-jdbc and zstd-jni as they are published. */
public class RealLibraries {
    public static void main(String[] args) throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
                Statement statement = connection.createStatement()) {
            statement.execute("create table t (id integer primary key, name text, weight real, data blob)");
            fill(connection);
            query(connection, statement);
        }
        compress();
    }

    static void fill(Connection connection) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into t values (?, ?, ?, ?)")) {
            for (int i = 0; i < 500; i++) {
                insert.setInt(1, i);
                insert.setString(2, "n\u00e4me\ud83d\ude00" + i);
                insert.setDouble(3, i / 4.0);
                insert.setBytes(4, new byte[i]);
                insert.executeUpdate();
            }
        }
    }

    static void query(Connection connection, Statement statement) throws SQLException {
        Function.create(connection, "hash", new Function() {
            @Override
            protected void xFunc() throws SQLException {
                result(value_text(0).hashCode());
            }
        });
        try (ResultSet rows = statement.executeQuery("select sum(hash(name)), sum(weight), max(data) from t")) {
            System.out.println(rows.getLong(1) + " " + rows.getDouble(2) + " " + rows.getBytes(3).length);
        }
        try {
            statement.execute("insert into t (id) values (1)");
        } catch (SQLException e) {
            System.out.println(e);
        }
    }

    static void compress() throws IOException {
        byte[] data = new byte[100_000];
        for (int i = 0; i < data.length; i++) {
            data[i] = (byte) (i * i >> 9);
        }
        byte[] packed = Zstd.compress(data, 5);
        System.out.println(Arrays.hashCode(packed) + " " + Arrays.equals(data, Zstd.decompress(packed, data.length)));
        ByteBuffer direct = ByteBuffer.allocateDirect(data.length).put(data).flip();
        System.out.println(
                Zstd.decompress(Zstd.compress(direct, 3), data.length).equals(ByteBuffer.wrap(data)));
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(sink)) {
            out.write(data);
        }
        try (InputStream in = new ZstdInputStream(new ByteArrayInputStream(sink.toByteArray()))) {
            System.out.println(sink.size() + " " + Arrays.equals(data, in.readAllBytes()));
        }
    }
}
