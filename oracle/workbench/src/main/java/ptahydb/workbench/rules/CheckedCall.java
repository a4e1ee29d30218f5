package ptahydb.workbench.rules;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Message;
import io.grpc.ClientCall;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.Status;
import org.jspecify.annotations.Nullable;

/** One unary call, whose request is held back and whose reply is withheld if it breaks a rule. */
final class CheckedCall<Q, R> extends SimpleForwardingClientCall<Q, R> {
  private final ContractCheck contract;
  private final String rpc;
  private volatile @Nullable Message request;
  private volatile @Nullable ContractViolation violation;

  CheckedCall(ContractCheck contract, String rpc, ClientCall<Q, R> call) {
    super(call);
    this.contract = contract;
    this.rpc = rpc;
  }

  @Override
  public void start(Listener<R> listener, Metadata headers) {
    super.start(new CheckedListener(listener), headers);
  }

  @Override
  public void sendMessage(Q message) {
    request = (Message) message;
    if (passes(() -> contract.checkRequest(rpc, (Message) message))) {
      super.sendMessage(message);
    } else {
      cancel("the request breaks the contract", violation);
    }
  }

  @Override
  public void halfClose() {
    if (violation == null) {
      super.halfClose();
    }
  }

  private boolean passes(Runnable check) {
    try {
      check.run();
      return true;
    } catch (ContractViolation broken) {
      violation = broken;
      return false;
    }
  }

  private final class CheckedListener extends SimpleForwardingClientCallListener<R> {
    CheckedListener(Listener<R> listener) {
      super(listener);
    }

    @Override
    public void onMessage(R reply) {
      if (passes(() -> contract.checkReply(rpc, requireNonNull(request), (Message) reply))) {
        super.onMessage(reply);
      }
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
      if (violation == null && passes(() -> contract.checkStatus(rpc, status, trailers))) {
        super.onClose(status, trailers);
      } else {
        ContractViolation broken = requireNonNull(violation);
        super.onClose(
            Status.INTERNAL.withDescription(broken.getMessage()).withCause(broken), new Metadata());
      }
    }
  }
}
