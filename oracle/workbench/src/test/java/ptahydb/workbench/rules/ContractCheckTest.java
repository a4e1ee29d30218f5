package ptahydb.workbench.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Any;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import ptahydb.wire.CompareChecksRequest;
import ptahydb.wire.ProviderDiagnostic;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SQLScan;
import ptahydb.wire.ScanSQLRequest;

/** The check as an interceptor, and the rules that reach from one call to the next. */
class ContractCheckTest {
  private static final Exchange SCAN = Exchange.read("ScanSQL");
  private static final ScanSQLRequest REQUEST = (ScanSQLRequest) SCAN.request();

  private final ContractCheck contract = Exchange.connected();
  private final List<ScanSQLRequest> received = new CopyOnWriteArrayList<>();
  private volatile Consumer<StreamObserver<SQLScan>> answer = replying(SCAN);
  private Server server;
  private ManagedChannel channel;

  @BeforeEach
  void serve() throws IOException {
    var provider =
        new ProviderGrpc.ProviderImplBase() {
          @Override
          public void scanSQL(ScanSQLRequest request, StreamObserver<SQLScan> reply) {
            received.add(request);
            answer.accept(reply);
          }
        };
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server = NettyServerBuilder.forAddress(anyPort).addService(provider).build().start();
    channel =
        NettyChannelBuilder.forAddress(server.getListenSockets().getFirst()).usePlaintext().build();
  }

  @AfterEach
  void stop() {
    channel.shutdownNow();
    server.shutdownNow();
  }

  @Test
  void passesValidCall() {
    assertThat(through(contract).scanSQL(REQUEST)).isEqualTo(SCAN.reply());
  }

  @Test
  void holdsBackInvalidRequest() {
    failsWith(
        () -> through(contract).scanSQL(REQUEST.toBuilder().setEngine("other").build()),
        "ScanSQL request.engine must be the id of a described engine");
    assertThat(received).isEmpty();
  }

  @Test
  void withholdsInvalidReply() {
    answer = replying(SCAN.with("reply.tokens[0].end = 1"));
    failsWith(
        () -> through(contract).scanSQL(REQUEST),
        "ScanSQL reply.tokens[0].end must not split a character");
  }

  @Test
  void refusesRpcWithoutRules() {
    failsWith(
        () -> through(contract).compareChecks(CompareChecksRequest.getDefaultInstance()),
        "CompareChecks has no rules in the workbench");
  }

  @Test
  void refusesCallBeforeDescribe() {
    failsWith(
        () -> through(new ContractCheck()).scanSQL(REQUEST), "ScanSQL must come after Describe");
  }

  @Test
  void passesRefusalWithOneReason() {
    answer = refusing("é".repeat(256));
    assertThatThrownBy(() -> through(contract).scanSQL(REQUEST))
        .isInstanceOfSatisfying(
            StatusRuntimeException.class,
            refusal -> assertThat(StatusProto.fromThrowable(refusal).getDetailsList()).hasSize(1))
        .hasMessageStartingWith("FAILED_PRECONDITION");
  }

  @Test
  void refusesLongReason() {
    answer = refusing("é".repeat(257));
    failsWith(
        () -> through(contract).scanSQL(REQUEST),
        "ScanSQL status.details[0].reason must be one trimmed line of at most 512 bytes");
  }

  @Test
  void refusesTwoReasons() {
    answer = refusing("One.", "Two.");
    failsWith(
        () -> through(contract).scanSQL(REQUEST),
        "ScanSQL status.details must hold one reason at most");
  }

  @Test
  void refusesReasonThatWasNotNegotiated() {
    Exchange.read("Describe").without("errors.reasons").check(contract);
    answer = refusing("One.");
    failsWith(
        () -> through(contract).scanSQL(REQUEST),
        "ScanSQL status.details[0] must not be a reason without errors.reasons");
  }

  @Test
  void forgetsClosedSession() {
    Exchange.read("Close").check(contract);
    assertThatThrownBy(() -> Exchange.read("Inspect").check(contract))
        .hasMessage("Inspect request.session_id must be an open session");
  }

  @Test
  void holdsNormalizationToTheRead() {
    Exchange normalize =
        Exchange.read("NormalizeValues")
            .with("request.values[0].representation = OBSERVED")
            .with("request.values[0].value.owner = $held(topic,a)")
            .with("reply.values[0].value.owner = $held(topic,a)");
    normalize.check(contract);
    Exchange.read("Inspect").check(contract);
    normalize.with("reply.values[0].normalized_owner = $held(topic,a)").check(contract);
    assertThatThrownBy(() -> normalize.check(contract))
        .hasMessageEndingWith("normalized_owner must name the normalized subject of the read");
  }

  private ProviderGrpc.ProviderBlockingStub through(ContractCheck check) {
    return ProviderGrpc.newBlockingStub(ClientInterceptors.intercept(channel, check));
  }

  private static void failsWith(ThrowingCallable call, String line) {
    assertThatThrownBy(call)
        .isInstanceOf(StatusRuntimeException.class)
        .cause()
        .isInstanceOf(ContractViolation.class)
        .hasMessage(line);
  }

  private static Consumer<StreamObserver<SQLScan>> replying(Exchange exchange) {
    return reply -> {
      reply.onNext((SQLScan) exchange.reply());
      reply.onCompleted();
    };
  }

  private static Consumer<StreamObserver<SQLScan>> refusing(String... reasons) {
    var status =
        com.google.rpc.Status.newBuilder().setCode(Status.Code.FAILED_PRECONDITION.value());
    for (String reason : reasons) {
      status.addDetails(Any.pack(ProviderDiagnostic.newBuilder().setReason(reason).build()));
    }
    return reply -> reply.onError(StatusProto.toStatusRuntimeException(status.build()));
  }
}
