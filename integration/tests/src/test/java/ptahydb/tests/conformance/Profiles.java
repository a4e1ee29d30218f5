package ptahydb.tests.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.MethodDescriptor;
import io.grpc.Status.Code;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.ClientCalls;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.tests.harness.Project;
import ptahydb.workbench.Progress;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.launch.Manifest;
import ptahydb.workbench.launch.Manifest.Installation;
import ptahydb.workbench.launch.ProviderProcess;
import ptahydb.workbench.rules.Narrowing;

/** One provider process, which meets one host after another. The latest Describe holds. */
final class Profiles implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Installation installation =
      Manifest.read(Project.manifest()).select(Optional.empty());
  private final ProviderProcess process = ProviderProcess.start(installation);

  Host hostListing(List<String> features) {
    var progress = new Progress(new PrintWriter(Writer.nullWriter()), PATIENCE);
    return new Host(
        process.channel(), installation, PATIENCE, Optional.empty(), progress, features);
  }

  Host fullHost() {
    return hostListing(Narrowing.features());
  }

  /** The features of each lesser host, by what it lacks. */
  static Map<String, List<String>> lesser() {
    Map<String, List<String>> hosts = new LinkedHashMap<>(Map.of("everything", List.of()));
    for (String lacking : Narrowing.features()) {
      hosts.put(lacking, Narrowing.features().stream().filter(f -> !f.equals(lacking)).toList());
    }
    return hosts;
  }

  /** A call that the workbench's rules neither hold back nor judge. */
  <Q, R> R unchecked(MethodDescriptor<Q, R> rpc, Q request) {
    return ClientCalls.blockingUnaryCall(process.channel(), rpc, CallOptions.DEFAULT, request);
  }

  /** Requires a refusal that the provider meant, and returns its status. */
  <Q extends Message> com.google.rpc.Status refusal(
      MethodDescriptor<Q, ?> rpc, Q request, String occasion) {
    var failure = catchThrowableOfType(StatusRuntimeException.class, () -> unchecked(rpc, request));
    String what = "the refusal of " + rpc.getBareMethodName() + " (" + occasion + ")";
    assertThat(failure).as(what).isNotNull();
    assertThat(failure.getStatus().getCode())
        .as("%s: %s", what, failure)
        .isIn(Code.INVALID_ARGUMENT, Code.FAILED_PRECONDITION);
    return StatusProto.fromThrowable(failure);
  }

  @Override
  public void close() {
    process.close();
  }
}
