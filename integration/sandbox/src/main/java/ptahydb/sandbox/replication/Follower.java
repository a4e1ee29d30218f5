package ptahydb.sandbox.replication;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

/**
 * An async replication or a transfer.
 *
 * @param options by their names in lower case; an interval is in milliseconds
 * @param flows what it has resolved: a replication's tables, or a transfer's one topic
 */
public record Follower(boolean transfer, State state, Map<String, String> options, List<Flow> flows)
    implements SchemeObject {
  private static final int TRANSFER_ENTRY = 23;
  private static final int REPLICATION_ENTRY = 16;
  private static final Pattern CONNECTION =
      Pattern.compile("(?:(grpcs?)://)?([^/?]+)/?\\?database=(.+)");

  /** With the number of its arm in the description of a replication, and in that of a transfer. */
  public enum State {
    RUNNING(4, 3),
    ERROR(5, 4),
    DONE(6, 5),
    PAUSED(9, 6);

    private final int ofReplication;
    private final int ofTransfer;

    State(int ofReplication, int ofTransfer) {
      this.ofReplication = ofReplication;
      this.ofTransfer = ofTransfer;
    }
  }

  /** One source and its target, with the changefeed or the consumer that it is read through. */
  public record Flow(String source, SchemePath target, String reader) {}

  /** The parts of a connection string: the scheme, if it has one, the address and the database. */
  public static Matcher connection(String text) {
    Matcher parts = CONNECTION.matcher(text);
    Failure.refuseIf(!parts.matches(), GENERIC_ERROR, "Database is not specified");
    return parts;
  }

  @Override
  public Entry.Type entryType() {
    return Entry.Type.UNRECOGNIZED;
  }

  @Override
  public int entryNumber() {
    return transfer ? TRANSFER_ENTRY : REPLICATION_ENTRY;
  }

  /** The result of DescribeReplication or of DescribeTransfer, which the bindings lack. */
  public Raw describe(Entry self) {
    Raw described =
        Raw.EMPTY
            .with(1, self)
            .with(2, connectionParams())
            .with(transfer ? state.ofTransfer : state.ofReplication, Raw.EMPTY);
    return transfer ? withTransfer(described) : withReplication(described);
  }

  private Raw withReplication(Raw start) {
    Raw described = start;
    long id = 0;
    for (Flow flow : flows) {
      described =
          described.with(
              3,
              Raw.EMPTY
                  .with(1, flow.source)
                  .with(2, flow.target.toString())
                  .with(3, flow.reader)
                  .with(4, ++id));
    }
    return options.getOrDefault("consistency_level", "row").equalsIgnoreCase("global")
        ? described.with(8, Raw.EMPTY.with(1, interval("commit_interval", 10_000)))
        : described.with(7, Raw.EMPTY);
  }

  private Raw withTransfer(Raw described) {
    Flow flow = flows.getFirst();
    return described
        .with(7, flow.source)
        .with(8, flow.target.toString())
        .with(9, "$__ydb_transfer_lambda = " + options.get("using") + ";\n")
        .with(10, flow.reader)
        .with(
            11,
            Raw.EMPTY
                .with(1, Long.parseLong(options.getOrDefault("batch_size_bytes", "8388608")))
                .with(2, interval("flush_interval", 60_000)));
  }

  private Raw interval(String option, long otherwise) {
    long millis = Optional.ofNullable(options.get(option)).map(Long::valueOf).orElse(otherwise);
    return Raw.EMPTY.with(1, millis / 1000).with(2, millis % 1000 * 1_000_000);
  }

  private Raw connectionParams() {
    if (!options.containsKey("connection_string")) {
      return Raw.EMPTY.with(6, "grpc:///?database=");
    }
    Matcher parts = connection(options.get("connection_string"));
    Raw params =
        Raw.EMPTY
            .with(1, parts.group(2))
            .with(2, parts.group(3))
            .with(5, "grpcs".equals(parts.group(1)) ? 1 : 0);
    if (options.containsKey("token")) {
      return params.with(4, Raw.EMPTY.with(1, options.get("token")));
    }
    return options.containsKey("user")
        ? params.with(
            3, Raw.EMPTY.with(1, options.get("user")).with(2, options.getOrDefault("password", "")))
        : params;
  }
}
