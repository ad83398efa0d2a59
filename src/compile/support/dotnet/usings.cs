// The namespaces that a project with `ImplicitUsings` sees, as on AtCoder.
global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Threading;
global using System.Threading.Tasks;
