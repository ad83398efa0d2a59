using System;
using System.Linq;
using System.Numerics;

class Program
{
    static int Depth(int n) => n == 0 ? 0 : 1 + Depth(n - 1);

    static byte[] Mebibyte()
    {
        var block = new byte[1 << 20];
        for (int i = 0; i < block.Length; i += 512) block[i] = 1;
        return block;
    }

    static void Main()
    {
        var task = Console.ReadLine();
        var numbers = Console.ReadLine().Split().Select(int.Parse).ToArray();
        var (a, b) = (numbers[0], numbers[1]);
        if (task == "sum") Console.WriteLine($"{new BigInteger(a) + b}");
        if (task == "recurse") Console.WriteLine(Depth(a));
        if (task == "crash") Console.WriteLine(a / b);
        if (task == "fill") Console.WriteLine(Enumerable.Range(0, a).Select(_ => Mebibyte()).ToList().Count);
    }
}
