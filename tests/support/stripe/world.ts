import { type Dispute, find, newId, queueEvent, type Refund, type State } from "./state";

/** What payers, banks and Stripe's own dashboard do. Each step queues the events that Stripe sends for it. */
export function createWorld(state: State) {
  function paymentOf(sessionId: string) {
    const session = find(state.sessions, sessionId);
    return { session, intent: find(state.intents, session.payment_intent) };
  }

  function collect(sessionId: string) {
    const { session, intent } = paymentOf(sessionId);
    session.payment_status = "paid";
    intent.status = "succeeded";
    state.balanceCents += session.amount_total;
  }

  function refundedCents(intentId: string) {
    const standing = state.refunds.filter(
      (refund) => refund.payment_intent === intentId && refund.status !== "failed",
    );
    return standing.reduce((cents, { amount }) => cents + amount, 0);
  }

  return {
    expireSessions() {
      for (const session of state.sessions) {
        if (session.status !== "open" || session.expires_at * 1000 > state.clock.now().getTime()) continue;
        Object.assign(session, { status: "expired", url: null });
        queueEvent(state, "checkout.session.expired", session);
      }
    },

    /** A `delayed` method, such as a bank debit, stays unpaid until `finishDelayed`. */
    pay(sessionId: string, method: "card" | "delayed" = "card") {
      const session = find(state.sessions, sessionId);
      if (session.status !== "open") throw new Error(`Session ${sessionId} is ${session.status}.`);
      const id = newId("pi");
      state.intents.push({ id, object: "payment_intent", status: "processing", latest_charge: newId("ch") });
      Object.assign(session, { status: "complete", payment_intent: id, url: null });
      if (method === "card") collect(sessionId);
      queueEvent(state, "checkout.session.completed", session);
    },

    finishDelayed(sessionId: string, outcome: "succeeded" | "failed") {
      const { session, intent } = paymentOf(sessionId);
      if (outcome === "succeeded") collect(sessionId);
      else intent.status = "requires_payment_method";
      queueEvent(state, `checkout.session.async_payment_${outcome}`, session);
    },

    /** Without an amount, refunds all that is left. */
    refund(sessionId: string, cents?: number): Refund {
      const { session, intent } = paymentOf(sessionId);
      const leftCents = session.amount_total - refundedCents(intent.id);
      const amount = cents ?? leftCents;
      if (session.payment_status !== "paid" || amount > leftCents)
        throw new Error("That is more than was paid.");
      const refund: Refund = {
        id: newId("re"),
        object: "refund",
        amount,
        payment_intent: intent.id,
        status: "succeeded",
      };
      state.refunds.push(refund);
      state.balanceCents -= amount;
      queueEvent(state, "charge.refunded", {
        id: intent.latest_charge,
        object: "charge",
        payment_intent: intent.id,
        amount_refunded: refundedCents(intent.id),
        refunded: amount === leftCents,
      });
      return refund;
    },

    failRefund(refundId: string) {
      const refund = find(state.refunds, refundId);
      refund.status = "failed";
      state.balanceCents += refund.amount;
      queueEvent(state, "refund.failed", refund);
    },

    dispute(sessionId: string, cents?: number): Dispute {
      const { session, intent } = paymentOf(sessionId);
      const amount = cents ?? session.amount_total;
      const dispute: Dispute = {
        id: newId("du"),
        object: "dispute",
        amount,
        payment_intent: intent.id,
        status: "needs_response",
        balance_transactions: [{ amount: -amount }],
      };
      state.disputes.push(dispute);
      state.balanceCents -= amount;
      for (const step of ["created", "funds_withdrawn"]) queueEvent(state, `charge.dispute.${step}`, dispute);
      return dispute;
    },

    closeDispute(disputeId: string, status: "won" | "lost" | "warning_closed" | "prevented") {
      const dispute = find(state.disputes, disputeId);
      dispute.status = status;
      queueEvent(state, "charge.dispute.closed", dispute);
      if (status === "lost" || status === "prevented") return;
      dispute.balance_transactions.push({ amount: dispute.amount });
      state.balanceCents += dispute.amount;
      queueEvent(state, "charge.dispute.funds_reinstated", dispute);
    },

    reverseTransfer(transferId: string, cents?: number) {
      const transfer = find(state.transfers, transferId);
      const leftCents = transfer.amount - transfer.amount_reversed;
      const amount = cents ?? leftCents;
      if (amount > leftCents) throw new Error("That is more than was transferred.");
      transfer.amount_reversed += amount;
      state.balanceCents += amount;
      queueEvent(state, "transfer.reversed", transfer);
    },

    setAccountStatus(accountId: string, status: "active" | "pending" | "restricted" | "rejected" | "closed") {
      find(state.accounts, accountId).status = status;
      state.events.push({
        id: newId("evt"),
        object: "v2.core.event",
        type:
          status === "closed"
            ? "v2.core.account.closed"
            : "v2.core.account[configuration.recipient].capability_status_updated",
        livemode: false,
        related_object: { id: accountId, type: "v2.core.account", url: `/v2/core/accounts/${accountId}` },
      });
    },
  };
}

export type World = ReturnType<typeof createWorld>;
