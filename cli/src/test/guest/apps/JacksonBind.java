// libraries: jackson
// Stresses Jackson databind: reflection, annotations, generic types and UTF-8 JSON in both directions.
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongSupplier;

public class JacksonBind implements LongSupplier {
    public enum Status {
        PLANNED,
        UNDER_WAY,
        DELIVERED
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Parcel.class, name = "parcel"),
        @JsonSubTypes.Type(value = Letter.class, name = "letter"),
    })
    public sealed interface Item {}

    public record Parcel(double kilograms, List<String> labels) implements Item {}

    public record Letter(
            boolean registered, @JsonProperty("to") String recipient) implements Item {}

    @JsonPropertyOrder(alphabetic = true)
    public static class Shipment {
        public List<Item> items = new ArrayList<>();
        public Map<String, Integer> fees = new TreeMap<>();
        private long id;
        private Status status;

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }

        public Status getStatus() {
            return status;
        }

        public void setStatus(Status status) {
            this.status = status;
        }
    }

    private static final TypeReference<List<Shipment>> SHIPMENTS = new TypeReference<>() {};

    private final ObjectMapper mapper = new ObjectMapper();
    private final List<Shipment> shipments = new ArrayList<>();

    public JacksonBind() {
        Random random = new Random(33);
        for (int id = 0; id < 2000; id++) {
            Shipment shipment = new Shipment();
            shipment.setId(id);
            shipment.setStatus(Status.values()[random.nextInt(3)]);
            shipment.fees.put("postage", random.nextInt(900));
            shipment.fees.put("duty", random.nextInt(90));
            for (int i = random.nextInt(4); i >= 0; i--) {
                shipment.items.add(
                        random.nextBoolean()
                                ? new Parcel(
                                        random.nextInt(4000) / 100.0,
                                        List.of("this way up", "bay " + random.nextInt(40)))
                                : new Letter(random.nextBoolean(), "Zo\u00eb \"" + random.nextInt(1000) + "\""));
            }
            shipments.add(shipment);
        }
    }

    public static void main(String[] args) throws IOException {
        System.out.print(new JacksonBind().run());
    }

    @Override
    public long getAsLong() {
        try {
            return run().hashCode();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String run() throws IOException {
        byte[] json = mapper.writeValueAsBytes(shipments);
        List<Shipment> copy = mapper.readValue(json, SHIPMENTS);
        if (!Arrays.equals(json, mapper.writeValueAsBytes(copy))) {
            throw new IllegalStateException("the shipments changed in the round trip");
        }
        Map<String, Integer> postageByStatus = new TreeMap<>();
        for (JsonNode node : mapper.readTree(json)) {
            postageByStatus.merge(
                    node.get("status").asText(), node.get("fees").get("postage").asInt(), Integer::sum);
        }
        return "shipments " + copy.size() + " bytes " + json.length + " hash " + Arrays.hashCode(json) + "\n"
                + mapper.writeValueAsString(postageByStatus) + "\n";
    }
}
