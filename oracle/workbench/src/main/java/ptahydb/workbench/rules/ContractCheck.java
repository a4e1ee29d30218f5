package ptahydb.workbench.rules;

import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.protobuf.StatusProto;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import ptahydb.wire.Description;
import ptahydb.wire.ProviderGrpc;

/**
 * Holds every call to one provider process to the rules of Ptah's provider SDK.
 *
 * <p>A call that breaks a rule fails with a status whose description is the violation's line and
 * whose cause is the {@link ContractViolation}. So does a call to an RPC that has no rules here.
 * Model references and shared coverage must already be resolved in the messages that this sees.
 */
public final class ContractCheck implements ClientInterceptor {
  private static final String DESCRIBE = "Describe";

  private final Sessions sessions = new Sessions();
  private volatile @Nullable Description negotiated;

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    ClientCall<Q, R> call = next.newCall(method, options);
    return ProviderGrpc.SERVICE_NAME.equals(method.getServiceName())
        ? new CheckedCall<>(this, Objects.requireNonNull(method.getBareMethodName()), call)
        : call;
  }

  /**
   * Checks one finished exchange, and learns from it as from an intercepted call.
   *
   * @param rpc the method's bare name, such as {@code Inspect}
   * @throws ContractViolation at the first rule that either message breaks
   */
  public void check(String rpc, Message request, Message reply) {
    checkRequest(rpc, request);
    checkReply(rpc, request, reply);
  }

  void checkRequest(String rpc, Message message) {
    Field request = Field.root(rpc + " request", message);
    switch (rpc) {
      case DESCRIBE -> DescriptionRules.request(request);
      case "Close" -> request.present("session_id");
      default -> {
        Rpcs.Rules rules = rulesOf(rpc);
        rules.request().accept(rules.target().apply(request), request);
      }
    }
  }

  void checkReply(String rpc, Message requestMessage, Message message) {
    Field request = Field.root(rpc + " request", requestMessage);
    Field reply = Field.root(rpc + " reply", message);
    switch (rpc) {
      case DESCRIBE -> {
        DescriptionRules.reply(request, reply);
        negotiated = reply.as(Description.class);
      }
      case "Close" -> sessions.closed(request);
      default -> {
        Rpcs.Rules rules = rulesOf(rpc);
        rules.reply().accept(rules.target().apply(request), reply);
      }
    }
  }

  void checkStatus(String rpc, Status status, Metadata trailers) {
    if (status.isOk()) {
      return;
    }
    Field details;
    try {
      details = Field.root(rpc + " status", StatusProto.fromStatusAndTrailers(status, trailers));
    } catch (IllegalArgumentException _) {
      throw new ContractViolation(rpc + " status must have details that decode and share its code");
    }
    // A failed Describe negotiated nothing, and Ptah reads no reason from it.
    ReasonRules.inStatus(
        details,
        rpc.equals(DESCRIBE) || description(rpc).getFeaturesList().contains("errors.reasons"));
  }

  private Rpcs.Rules rulesOf(String rpc) {
    return new Rpcs(description(rpc), sessions).rulesOf(rpc);
  }

  private Description description(String rpc) {
    Description description = negotiated;
    if (description == null) {
      throw new ContractViolation(rpc + " must come after Describe");
    }
    return description;
  }
}
