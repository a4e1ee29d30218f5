package ptahydb.sandbox;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.sandbox.core.SkippableTimers;
import ptahydb.sandbox.core.Timers;
import ptahydb.sandbox.fault.Fault;
import ptahydb.sandbox.fault.Request;
import ptahydb.sandbox.operation.SchemeShard;
import ptahydb.sandbox.operation.Write;
import ptahydb.sandbox.query.Secrets;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.value.Bytes;
import tech.ydb.proto.scheme.SchemeOperationProtos.Entry;

/** What a test does to a running sandbox, and what it can learn from it. */
public final class Controls {
  private final Object lock;
  private final SchemeTree tree;
  private final SkippableTimers timers;
  private final SchemeShard shard;
  private final List<Write> applied = new ArrayList<>();
  private volatile Function<Request, Fault> interference = _ -> Fault.NONE;
  private volatile boolean metersTopics;

  Controls(Object lock, SchemeTree tree, Timers clock) {
    this.lock = lock;
    this.tree = tree;
    this.timers = new SkippableTimers(clock);
    this.shard = new SchemeShard(lock, tree, timers, this::record);
  }

  /** Chooses a fault for each request. It runs beside other calls, and may block its own. */
  public void interfere(Function<Request, Fault> choice) {
    interference = choice;
  }

  /** Sets a quota, as a serverless database has: each operation counts for one period. */
  public void limitSchemeOperations(int operations, Duration period) {
    synchronized (lock) {
      shard.limit(operations, period);
    }
  }

  /** Describes every topic with the metering mode and the read quotas that a cloud gives it. */
  public void meterTopics() {
    metersTopics = true;
  }

  boolean metersTopics() {
    return metersTopics;
  }

  public void slowBuilds(Duration time) {
    synchronized (lock) {
      shard.slowBuilds(time);
    }
  }

  /**
   * Makes a table, a node, or a topic and its consumers hold a setting that no release known today
   * describes.
   */
  public void giveLaterSetting(String path) {
    synchronized (lock) {
      tree.giveLaterSetting(SchemePath.DATABASE.resolve(path));
    }
  }

  /** What no call of YDB's returns. */
  public String secretValue(String path) {
    synchronized (lock) {
      return Bytes.toText(
          tree.get(SchemePath.DATABASE.resolve(path), Secrets.Secret.class).value());
    }
  }

  /** Puts an entry of a kind that the sandbox does not serve at a path. It can only be listed. */
  public void plant(String path, Entry.Type type) {
    synchronized (lock) {
      tree.create(SchemePath.DATABASE.resolve(path), () -> type);
    }
  }

  /** Every path that the database holds, in order. */
  public List<String> paths() {
    synchronized (lock) {
      return tree.paths().map(SchemePath::toString).sorted().toList();
    }
  }

  /** What a path holds, for comparing two sandboxes. Empty for a directory. */
  public Optional<String> contents(String path) {
    synchronized (lock) {
      return tree.find(SchemePath.of(path), SchemeObject.class)
          .filter(object -> object.entryType() != Entry.Type.DIRECTORY)
          .map(SchemeObject::contents);
    }
  }

  /** What is granted on a path itself, each as a subject and a permission, in sorted order. */
  public List<String> grants(String path) {
    synchronized (lock) {
      return tree.describe(SchemePath.of(path)).getPermissionsList().stream()
          .flatMap(held ->
              held.getPermissionNamesList().stream().map(name -> held.getSubject() + " " + name))
          .sorted()
          .toList();
    }
  }

  /** Every user and every group, with its members. */
  public String principals() {
    synchronized (lock) {
      return tree.principals().users() + " " + tree.principals().groups();
    }
  }

  /** Ends at once each lease, build, late request and use of the quota that lasts no longer. */
  public void elapse(Duration time) {
    synchronized (lock) {
      timers.skip(time);
    }
  }

  /** Every change that the database took, in order. */
  public List<Write> applied() {
    synchronized (lock) {
      return List.copyOf(applied);
    }
  }

  Fault faultOf(Request request) {
    return interference.apply(request);
  }

  void record(Write write) {
    applied.add(write);
  }

  Timers timers() {
    return timers;
  }

  SchemeShard shard() {
    return shard;
  }
}
