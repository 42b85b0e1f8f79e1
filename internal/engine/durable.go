package engine

// DurableHost runs an instance in a way that can be replayed, so the instance may have no goroutines.
type DurableHost interface {
	// Refusal is the panic for a node that needs one. It must not lock the instance.
	Refusal() string
}

// SetDurableHost gives the instance such a host, before it starts.
func (c *Core) SetDurableHost(h DurableHost) {
	m := c.mailbox()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.extras().durable = h
}

// DurableHost returns that host, or nil.
func (c *Core) DurableHost() DurableHost {
	m := c.peek()
	if m == nil || m.peekExtras() == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.extras().durable
}
