package kernel

// Of returns the sum of a lane.
func (s *Sums) Of(lane int) uint64 { return s[lane&1][lane>>1&(Members/2-1)] }

func transposePortable(tables []Counts, stride, cells int) {
	for i := range Members {
		for j := range i {
			x, y := tables[i*stride:][:cells], tables[j*stride:][:cells]
			for cell := range x {
				x[cell][j], y[cell][i] = y[cell][i], x[cell][j]
			}
		}
	}
}

func dotPortable(x, y []Counts, sums *Sums) {
	y = y[:len(x)]
	for lane := 0; lane < Members-3; lane += 4 {
		var s0, s1, s2, s3 uint64
		for i := range x {
			p, q := &x[i], &y[i]
			s0 += uint64(p[lane]) * uint64(q[lane])
			s1 += uint64(p[lane+1]) * uint64(q[lane+1])
			s2 += uint64(p[lane+2]) * uint64(q[lane+2])
			s3 += uint64(p[lane+3]) * uint64(q[lane+3])
		}
		sums[0][lane/2], sums[1][lane/2], sums[0][lane/2+1], sums[1][lane/2+1] = s0, s1, s2, s3
	}
}
