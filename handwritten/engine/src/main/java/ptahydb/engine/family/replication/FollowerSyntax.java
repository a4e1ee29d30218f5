package ptahydb.engine.family.replication;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.engine.source.yql.Settings;
import ptahydb.engine.source.yql.YqlForm;
import ptahydb.generated.AsyncReplication;
import ptahydb.generated.ReplicationItem;
import ptahydb.generated.SourceDatabase;
import ptahydb.generated.Transfer;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.YqlFault;

/**
 * Reads the statements on replications and transfers in a schema file, into the keys that YAML has.
 */
public final class FollowerSyntax {
  private static final List<String> CREDENTIAL =
      Sources.CREDENTIAL.stream().map(Setting::key).toList();

  private FollowerSyntax() {}

  static List<Entry> replication(Cursor in, YqlForm.Opening opening) {
    return discreetly(
        in,
        () -> {
          in.expect("FOR");
          List<Declaration> items = new ArrayList<>();
          do {
            Entry source = text(ReplicationItem.SOURCE, in.name());
            in.expect("AS");
            items.add(
                Declaration.mapping(
                    List.of(source, text(ReplicationItem.TARGET, opening.resolve(in.name())))));
          } while (in.accept(","));
          List<Entry> entries = connected(Settings.with(in), opening);
          entries.add(new Entry(AsyncReplication.ITEMS.key(), Declaration.sequence(items)));
          return entries;
        });
  }

  static List<Entry> transfer(Cursor in, YqlForm.Opening opening) {
    return discreetly(
        in,
        () -> {
          in.expect("FROM");
          String source = in.name();
          in.expect("TO");
          Entry target = text(Transfer.TARGET, opening.resolve(in.name()));
          in.expect("USING");
          Entry lambda = text(Transfer.USING, Lambdas.read(in));
          List<Entry> entries = connected(Settings.with(in), opening);
          boolean remote =
              Declaration.mapping(entries).get(SourceDatabase.CONNECTION_STRING.key()).isPresent();
          entries.addAll(
              List.of(
                  text(Transfer.SOURCE, remote ? source : opening.resolve(source)),
                  target,
                  lambda));
          return entries;
        });
  }

  /** The settings that a declaration has after the actions of an ALTER, which come next. */
  public static Mapping altered(
      FollowerRules<?> rules, Mapping declared, Cursor in, YqlForm.Opening opening) {
    List<Entry> changed =
        discreetly(
            in,
            () -> {
              List<Entry> entries = new ArrayList<>();
              do {
                in.expect("SET");
                entries.addAll(
                    in.accept("USING")
                        ? List.of(text(Transfer.USING, Lambdas.read(in)))
                        : Settings.list(in));
              } while (in.accept(","));
              return connected(entries, opening);
            });
    Set<String> replaced = new HashSet<>();
    for (Entry entry : changed) {
      if (rules.model().shape().declarable().stream()
          .noneMatch(
              s -> s.key().equals(entry.key()) && s.facts().alter() == Setting.Alter.IN_PLACE)) {
        throw Refusal.invalid(
            "in a schema, ALTER takes only the settings that YDB changes in place, and %s is none",
            name(entry.key()));
      }
      replaced.add(entry.key());
      // A connection has one secret, and only a password has a user.
      if (CREDENTIAL.contains(entry.key()) && !entry.key().equals(SourceDatabase.USER.key())) {
        CREDENTIAL.stream()
            .filter(
                key -> entry.key().startsWith("token") || !key.equals(SourceDatabase.USER.key()))
            .forEach(replaced::add);
      }
    }
    return Declaration.mapping(
        Stream.concat(
                declared.without(replaced.toArray(String[]::new)).entries().stream(),
                changed.stream())
            .toList());
  }

  /**
   * Joins ENDPOINT and DATABASE into the connection string they spell, and resolves a secret's
   * path.
   */
  private static List<Entry> connected(List<Entry> options, YqlForm.Opening opening) {
    Mapping stated = Declaration.mapping(options);
    var text = new ScalarType.Text();
    List<Entry> entries = new ArrayList<>();
    for (Entry entry : stated.without("endpoint", "database").entries()) {
      entries.add(
          entry.key().endsWith("_secret_path")
              ? new Entry(entry.key(), Declaration.text(opening.resolve(text.read(entry.value()))))
              : entry);
    }
    Optional<String> server = stated.get("endpoint").map(text::read);
    Optional<String> database = stated.get("database").map(text::read);
    if (server.isPresent() != database.isPresent()) {
      throw Refusal.invalid("ENDPOINT and DATABASE go together");
    }
    server.ifPresent(at ->
        entries.add(
            text(
                SourceDatabase.CONNECTION_STRING,
                Sources.connectionString(
                    at.contains("://") ? at : "grpc://" + at, database.orElseThrow()))));
    return entries;
  }

  /** A fault names no token, since one may be a credential that was written by mistake. */
  private static List<Entry> discreetly(Cursor in, Supplier<List<Entry>> read) {
    try {
      List<Entry> entries = read.get();
      in.expectEnd();
      return entries;
    } catch (YqlFault fault) {
      throw YqlFault.syntax(
          fault.token(),
          "this statement on a replication or a transfer is malformed here; a lambda is written inline, and a credential as the secret that holds it");
    }
  }

  private static Entry text(Setting<?, ?> setting, String value) {
    return new Entry(setting.key(), Declaration.text(value));
  }
}
