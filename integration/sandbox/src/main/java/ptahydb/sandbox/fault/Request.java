package ptahydb.sandbox.fault;

import com.google.protobuf.Message;
import tech.ydb.proto.coordination.SessionRequest;
import tech.ydb.proto.query.YdbQuery.ExecuteQueryRequest;

/** One request as it arrives: a call's only message, or one message of a stream. */
public record Request(String method, Message message) {

  /** The text of a query, or else an empty string. */
  public String query() {
    return message instanceof ExecuteQueryRequest query ? query.getQueryContent().getText() : "";
  }

  /** Keepalives come with the clock, so counting requests leaves them out. */
  public boolean isKeepalive() {
    return message instanceof SessionRequest session && (session.hasPing() || session.hasPong());
  }

  /** The method, or for a coordination session the kind of message. */
  public String name() {
    return message instanceof SessionRequest session ? session.getRequestCase().name() : method;
  }
}
