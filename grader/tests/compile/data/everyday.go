// Does what the first word of its input names, then prints the sum of two numbers. Größe →
package main

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"sync"
)

var kept [][]byte

func deep(n int) int {
	if n == 0 {
		return 0
	}
	return deep(n-1) + 1
}

func block(mib int) []byte {
	bytes := make([]byte, mib<<20)
	for i := 0; i < len(bytes); i += 4096 {
		bytes[i] = 1
	}
	return bytes
}

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var mode string
	var a, b int
	fmt.Fscan(bufio.NewReader(os.Stdin), &mode, &a, &b)
	switch mode {
	case "reopen":
		file, _ := os.Open("/dev/stdin")
		a = 0
		fmt.Fscan(file, &mode, &a)
	case "threads":
		var group sync.WaitGroup
		for i := 0; i < 8; i++ {
			group.Add(1)
			go func() { deep(100000); group.Done() }()
		}
		group.Wait()
	case "deep":
		deep(1000000)
	case "text":
		fmt.Fprint(out, "Größe→")
	case "large":
		kept = append(kept, block(220))
	case "churn":
		if runtime.GOMAXPROCS(0) > 1 {
			panic("the peak memory would depend on when the collector's thread is scheduled")
		}
		kept = [][]byte{block(150), nil}
		for i := 0; i < 100; i++ {
			kept[1] = block(8)
		}
	case "grow":
		for i := 0; i < 600; i++ {
			kept = append(kept, block(1))
		}
	case "huge":
		kept = append(kept, block(100000))
	case "flood":
		for i := 0; i < 3000000; i++ {
			out.WriteString("0123456789\n")
		}
	case "crash":
		kept[1] = nil
	}
	fmt.Fprintln(out, a+b)
}
