package ptahydb.plugin.doctor;

import static ptahydb.plugin.doctor.Check.key;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.database.session.Session;
import ptahydb.generated.Capability;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.plugin.doctor.Check.Status;
import ptahydb.plugin.doctor.Check.Topic;
import tools.jackson.core.JsonGenerator;

/** What an examination found, for people and for programs. */
final class Report {
  /** What a session would plan with, and the feature flags that were read for it. */
  record Server(Session session, Map<String, Boolean> flags) {}

  private static final String ROW = "%-9s%-14s%s\n";

  private final List<Check> checks = new ArrayList<>();
  private Optional<Server> server = Optional.empty();

  void add(Check check) {
    checks.add(check);
  }

  void describe(Server found) {
    server = Optional.of(found);
  }

  /** Makes a read, whose refusal is a problem with this fix. */
  <T> Optional<T> attempt(Topic topic, Reason fix, Supplier<T> read) {
    try {
      return Optional.of(read.get());
    } catch (Refusal refusal) {
      add(Check.problem(topic, refusal.reason(), fix));
      return Optional.empty();
    }
  }

  boolean isHealthy() {
    return count(Status.PROBLEM) == 0;
  }

  private long count(Status status) {
    return checks.stream().filter(check -> check.status() == status).count();
  }

  /** Every topic has a line, so that one that was not reached is not taken for sound. */
  private List<Check> inOrder() {
    return Arrays.stream(Topic.values())
        .flatMap(topic -> {
          List<Check> made = checks.stream().filter(check -> check.topic() == topic).toList();
          return made.isEmpty()
              ? Stream.of(
                  new Check(topic, Status.SKIPPED, Reason.of("not reached"), Optional.empty()))
              : made.stream();
        })
        .toList();
  }

  private static List<Capability> capabilities() {
    return Arrays.stream(Capability.values())
        .filter(one -> one.statedIn() != Capability.StatedIn.OFFLINE || !one.flags().isEmpty())
        .toList();
  }

  String text() {
    var text = new StringBuilder();
    for (Check check : inOrder()) {
      text.append(ROW.formatted(key(check.status()), key(check.topic()), check.detail().line()));
      check.fix().ifPresent(fix -> text.append(ROW.formatted("", "fix:", fix.line())));
    }
    server.ifPresent(found -> {
      text.append("\nCapabilities\n");
      capabilities().forEach(one -> text.append(row(one, found).stripTrailing()).append('\n'));
    });
    return text.append(
            "\nProblems: " + count(Status.PROBLEM) + ". Warnings: " + count(Status.WARNING) + ".")
        .toString();
  }

  private static String row(Capability capability, Server server) {
    String flags =
        capability.flags().stream()
            .map(flag ->
                flag
                    + "="
                    + Optional.ofNullable(server.flags().get(flag))
                        .map(String::valueOf)
                        .orElse("?"))
            .collect(Collectors.joining(" "));
    return "  %-5s%-40s%s"
        .formatted(
            server.session().capabilities().has(capability) ? "on" : "off",
            capability.key(),
            flags);
  }

  void writeTo(JsonGenerator json) {
    json.writeStartObject().writeBooleanProperty("healthy", isHealthy());
    json.writeArrayPropertyStart("checks");
    for (Check check : inOrder()) {
      json.writeStartObject().writeStringProperty("topic", key(check.topic()));
      json.writeStringProperty("status", key(check.status()));
      json.writeStringProperty("detail", check.detail().line());
      check.fix().ifPresent(fix -> json.writeStringProperty("fix", fix.line()));
      json.writeEndObject();
    }
    json.writeEndArray();
    server.ifPresent(found -> write(found, json));
    json.writeEndObject();
  }

  private static void write(Server server, JsonGenerator json) {
    Session session = server.session();
    json.writeStringProperty("database", session.root());
    json.writeStringProperty("server_version", session.serverVersion());
    json.writeStringProperty("release_line", session.releaseLine().line());
    json.writeObjectPropertyStart("capabilities");
    for (Capability capability : capabilities()) {
      json.writeObjectPropertyStart(capability.key());
      json.writeBooleanProperty("enabled", session.capabilities().has(capability));
      json.writeObjectPropertyStart("flags");
      for (String flag : capability.flags()) {
        json.writeName(flag);
        Optional.ofNullable(server.flags().get(flag))
            .ifPresentOrElse(json::writeBoolean, json::writeNull);
      }
      json.writeEndObject().writeEndObject();
    }
    json.writeEndObject();
  }
}
