package gate

// Agent returns the name that the spender acts under.
func (s *Spender) Agent() string { return s.agent }
