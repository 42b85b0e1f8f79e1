package engine

// DurableHost runs an instance in a way that can be replayed, so the instance may have no goroutines.
type DurableHost interface {
	// Refusal is the panic for a node that needs one. It must not lock the instance.
	Refusal() string
}

// SetDurableHost gives the instance such a host, before it starts.
func (c *Core) SetDurableHost(h DurableHost) {
	a := c.extend()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.mailbox().durable = h
}

// DurableHost returns that host, or nil.
func (c *Core) DurableHost() DurableHost {
	a := c.peek()
	if a == nil {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.box == nil {
		return nil
	}
	return a.box.durable
}
