package ptahydb.tests.objects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.protobuf.Message;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.Envelope;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.export.YamlExport;
import ptahydb.workbench.reverse.GeneratedMigration;
import ptahydb.workbench.schema.CurrentSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Hostile text in every name and value of every family reads back as it was declared or, where YDB
 * forbids a character, is refused by name. The sandbox reads the YQL with a lexer of its own.
 */
class HostileTextTest {

  private static final JsonMapper JSON = new JsonMapper();

  /** The contract carries some names only as one line, so Ptah refuses these before it asks. */
  private static final Pattern REFUSED_BY_HOST =
      Pattern.compile("contract violation: \\w+ request\\S+ must be one trimmed line");

  private static final Pattern NO_REFUSAL =
      Pattern.compile("(?i)contract violation|Ptah would reject|internal");

  static LongStream seeds() {
    long first = Long.getLong("hostile.seed", 1);
    return LongStream.range(first, first + Long.getLong("hostile", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whatYdbTakesReadsBackTheSame(long seed) {
    var random = new Random(seed);
    HostileSchema first = HostileSchema.hostile(random);
    HostileSchema second = first.withOtherValues(random);
    try (Rig direct = rig();
        Rig byFiles = rig()) {
      for (HostileSchema schema : List.of(first, second)) {
        direct.execute(direct.plan(schema.yaml()).units());
        holds(direct, schema);
        byFiles.run(byFiles.generate(schema.yaml()).up());
        holds(byFiles, schema);
      }
      assertThat(direct.plan(direct.export()).preview())
          .as("the plan for its own export")
          .isEmpty();
      String exported = YamlExport.of(direct.target(), Export.of(direct.target(), direct.read()));
      assertThat(direct.plan(exported).preview()).as("the plan for its export as YAML").isEmpty();
      direct.apply(first.onlyRoles());

      GeneratedMigration drop = byFiles.generate(first.onlyRoles());
      byFiles.run(drop.up());
      assertThat(byFiles.plan(first.onlyRoles()).preview()).isEmpty();
      byFiles.environment.putAll(HostileSchema.inputsOf(drop.down()));
      byFiles.run(drop.down());
      holds(byFiles, second);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whatYdbForbidsIsRefusedByName(long seed) {
    var random = new Random(seed);
    try (Rig rig = rig()) {
      List<String> faults = new ArrayList<>();
      for (HostileSchema.Slot slot : HostileSchema.slots()) {
        if (!slot.forbidden().isEmpty()) {
          String text =
              slot.name() + slot.forbidden().get(random.nextInt(slot.forbidden().size())) + "z";
          Throwable refusal =
              catchThrowable(() -> rig.plan(HostileSchema.plainBut(slot, text).yaml()));
          String message = refusal == null ? "accepted" : String.valueOf(refusal.getMessage());
          if (!REFUSED_BY_HOST.matcher(message).matches()
              && (!message.contains(slot.name()) || NO_REFUSAL.matcher(message).find())) {
            faults.add(text + ": " + message);
          }
        }
      }
      assertThat(faults).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSecretOrAPasswordArrivesWholeAndIsShownNowhere(long seed) {
    var random = new Random(seed);
    String text = new HostileSchema.Slot("canary", HostileSchema.Alphabet.TEXT, true).draw(random);
    // All the signs that YDB takes in a password.
    String password = "canary!@#$%^&*()_+{}|<>?=";
    String schema =
        "secrets: {s: {value_env: PTAH_SECRET_VALUE}}\nroles: {ann: {login: true, password: '%s'}}"
            .formatted(password);
    try (Rig direct = rig();
        Rig byFiles = rig()) {
      for (Rig rig : List.of(direct, byFiles)) {
        rig.environment.put("PTAH_SECRET_VALUE", text);
        DatabasePlan plan = rig.plan(schema);
        GeneratedMigration files = rig.generate(schema);
        assertThat(List.of(plan.preview(), plan.units(), files).toString())
            .doesNotContain("canary");
        if (rig.equals(direct)) {
          rig.execute(plan.units());
        } else {
          rig.run(files.up());
        }
        assertThat(rig.sandbox.controls().secretValue("s")).isEqualTo(text);
        Rig.open(
                rig.sandbox
                    .url()
                    .replaceFirst("://", "://ann:" + URLEncoder.encode(password, UTF_8) + "@"))
            .close();
        assertThat(rig.export()).doesNotContain("canary");
      }

      // YDB reads the whole text as one password, and only then refuses its signs.
      int writes = direct.writes();
      assertThatThrownBy(() -> direct.run(List.of("ALTER USER ann PASSWORD $PTAH_SECRET_VALUE;")))
          .hasMessageContaining("the password holds a character")
          .hasMessageNotContaining("canary");
      assertThat(direct.writes()).isEqualTo(writes);
    }
  }

  private static Rig rig() {
    var rig = new Rig(Rig.NEWEST, HostileSchema.FLAGS);
    rig.environment.put("PTAH_SECRET_VALUE", "x");
    return rig;
  }

  private static void holds(Rig rig, HostileSchema schema) {
    assertThat(rig.plan(schema.yaml()).preview()).as("the next plan").isEmpty();
    CurrentSchema held = rig.read();
    List<String> texts =
        Stream.of(
                defaults(rig),
                held.tables().values(),
                held.features().records(),
                List.of(held.common()))
            .flatMap(Collection::stream)
            .flatMap(HostileTextTest::texts)
            .toList();
    assertThat(
            schema.expected().entrySet().stream()
                .filter(slot -> texts.stream().noneMatch(read -> read.contains(slot.getValue()))))
        .as("what does not read back")
        .isEmpty();
  }

  /** A default is read as a literal, so only a row shows what it stands for. */
  private static List<String> defaults(Rig rig) {
    rig.operator.run("DELETE FROM defaults");
    rig.operator.run("UPSERT INTO defaults (id) VALUES (1)");
    return Stream.of("text", "bytes")
        .flatMap(column -> rig.operator.run("SELECT " + column + " FROM defaults").stream())
        .toList();
  }

  /** Every text of a message, those in a value's payload too. */
  private static Stream<String> texts(Object value) {
    return switch (value) {
      case Envelope envelope ->
          Stream.concat(
              texts(envelope.getOwner()),
              texts(JSON.readTree(envelope.getPayload().toByteArray())));
      case Message message -> texts(message.getAllFields().values());
      case Collection<?> items -> items.stream().flatMap(HostileTextTest::texts);
      case JsonNode node ->
          node.isString()
              ? Stream.of(node.asString())
              : Stream.concat(node.propertyNames().stream(), texts(node.values()));
      case String text -> Stream.of(text);
      default -> Stream.empty();
    };
  }
}
