package ptahydb.database.dev;

import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.yql.Yql;
import ptahydb.wire.ydb.scheme.Entry;

/** An entry of the scheme as a cleanup sees it: by its kind alone, whatever it holds. */
public record DevObject(SchemePath path, Entry.Type type) implements Mention {
  /** In the order they go: what runs, then what reads another object, then what is read. */
  enum Turn {
    READERS_OF_TOPICS,
    REPLICATIONS,
    USERS_OF_SOURCES,
    SOURCES,
    OTHERS,
    SECRETS,
    DIRECTORIES
  }

  /** {@code send} takes the object's absolute path. */
  record Removal(Turn turn, BiFunction<Connection, String, WriteOutcome> send) {}

  /** Such as {@code column table}. */
  public String kind() {
    return type == Entry.Type.UNRECOGNIZED || type == Entry.Type.TYPE_UNSPECIFIED
        ? "scheme entry of an unknown kind"
        : type.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** Why no cleanup can remove it, if none can. */
  public Optional<Reason> whyItStays() {
    return removal().isPresent()
        ? Optional.empty()
        : Optional.of(Reason.of("the provider has no statement that drops it; drop it by hand"));
  }

  Optional<Removal> removal() {
    return switch (type) {
      case TRANSFER -> drop(Turn.READERS_OF_TOPICS, ObjectKind.TRANSFER);
      case STREAMING_QUERY -> drop(Turn.READERS_OF_TOPICS, ObjectKind.STREAMING_QUERY);
      // CASCADE would drop its replicas wherever they are. Those in scope go in their own turn.
      case REPLICATION -> drop(Turn.REPLICATIONS, ObjectKind.ASYNC_REPLICATION);
      case EXTERNAL_TABLE -> drop(Turn.USERS_OF_SOURCES, ObjectKind.EXTERNAL_TABLE);
      case COLUMN_TABLE -> drop(Turn.USERS_OF_SOURCES, ObjectKind.TABLE);
      case EXTERNAL_DATA_SOURCE -> drop(Turn.SOURCES, ObjectKind.EXTERNAL_DATA_SOURCE);
      case TABLE -> drop(Turn.OTHERS, ObjectKind.TABLE);
      case VIEW -> drop(Turn.OTHERS, ObjectKind.VIEW);
      case TOPIC -> drop(Turn.OTHERS, ObjectKind.TOPIC);
      case COORDINATION_NODE -> Optional.of(new Removal(Turn.OTHERS, Connection::dropNode));
      case SECRET -> drop(Turn.SECRETS, ObjectKind.SECRET);
      case DIRECTORY -> Optional.of(new Removal(Turn.DIRECTORIES, Connection::removeDirectory));
      default -> Optional.empty();
    };
  }

  private static Optional<Removal> drop(Turn turn, ObjectKind kind) {
    return Optional.of(
        new Removal(
            turn,
            (connection, path) ->
                connection.execute("DROP " + kind.words() + " " + Yql.name(path))));
  }

  @Override
  public String mention() {
    return Reason.of("%s %s", Reason.term(kind()), path).mention();
  }
}
