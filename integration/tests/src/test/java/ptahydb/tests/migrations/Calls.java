package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.PrototypeMarshaller;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.DataValue;
import ptahydb.wire.Execution;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.Row;
import ptahydb.wire.Schema;
import ptahydb.wire.StatementResult;
import ptahydb.wire.TransactionResult;
import ptahydb.wire.Unit;
import ptahydb.workbench.host.DatabaseSession;

/** Single RPCs on one session, written in protobuf's text format and held to the contract. */
public final class Calls implements AutoCloseable {
  private final DatabaseSession session;

  public Calls(Bench bench) {
    this(bench.sandbox.url());
  }

  public Calls(String address) {
    session = DatabaseSession.open(RunningProvider.shared().host(), address);
  }

  /**
   * {@code SESSION} in the text stands for the session's field, and {@code ID} for a request id.
   */
  public <Q extends Message, R> R call(MethodDescriptor<Q, R> method, String text) {
    Q prototype = ((PrototypeMarshaller<Q>) method.getRequestMarshaller()).getMessagePrototype();
    String filled =
        text.replace("SESSION", "session_id: '" + session.id() + "'")
            .replaceAll("\\bID\\b", "request_id: '" + UUID.randomUUID() + "'");
    return session.host().call(method, parse(filled, prototype));
  }

  @SuppressWarnings("unchecked") // A message's class is its prototype's.
  public static <M extends Message> M parse(String text, M prototype) {
    try {
      return (M) TextFormat.parse(text, prototype.getClass());
    } catch (TextFormat.ParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  public static String quoted(String text) {
    return '"' + TextFormat.escapeBytes(ByteString.copyFromUtf8(text)) + '"';
  }

  public DatabaseSession session() {
    return session;
  }

  Execution execute(String transaction, String yql) {
    var unit = Unit.newBuilder().setChangeId("0").setSql(yql).build();
    return session.send(
        session.request(List.of(unit), List.of()).setTransactionId(transaction).build());
  }

  public void apply(String yql) {
    Execution result = execute("", yql);
    assertThat(result.getOutcome()).as(result.getMessage()).isEqualTo(Execution.Outcome.APPLIED);
  }

  public void begin(String transaction) {
    call(
        ProviderGrpc.getBeginTransactionMethod(),
        "SESSION isolation: SERIALIZABLE transaction_id: '" + transaction + "'");
  }

  public TransactionResult finish(String transaction, String action) {
    return call(
        ProviderGrpc.getFinishTransactionMethod(),
        "SESSION transaction_id: '%s' action: %s".formatted(transaction, action));
  }

  public StatementResult run(String yql, String fields) {
    return call(
        ProviderGrpc.getRunStatementMethod(), "SESSION ID sql: " + quoted(yql) + " " + fields);
  }

  /** The rows of a query, each as its values in text: bytes in hexadecimal. */
  public List<String> rows(String yql) {
    StatementResult result = run(yql, "access: READ_ONLY max_rows: 100");
    assertThat(result.getOutcome()).as("%s", result).isEqualTo(StatementResult.Outcome.SUCCEEDED);
    return result.getRowsList().stream()
        .map(Row::getValuesList)
        .map(values -> values.stream().map(Calls::text).collect(Collectors.joining("|")))
        .toList();
  }

  public static String text(DataValue value) {
    return switch (value.getValueCase()) {
      case NULL -> "NULL";
      case BYTES_VALUE -> HexFormat.of().formatHex(value.getBytesValue().toByteArray());
      case TIMESTAMP_VALUE ->
          Instant.ofEpochSecond(
                  value.getTimestampValue().getSeconds(), value.getTimestampValue().getNanos())
              .toString();
      default -> value.getAllFields().values().iterator().next().toString();
    };
  }

  public Schema inspect() {
    return session.inspect(List.of());
  }

  @Override
  public void close() {
    session.close();
  }
}
